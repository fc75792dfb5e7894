#include "protocol/tournament_messages.hpp"

#include <fmt/core.h>

#include "protocol/json_writer.hpp"

namespace inarow::message {
namespace {

std::string csv_text(std::string_view text) {
  // A spreadsheet runs a cell that starts like a formula, quoted or not; an apostrophe makes it text.
  std::string cell = text.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

void write_json(JsonWriter& json, const LastError& error) {
  json.object([&] {
    json.field("code", error.code);
    json.field("message", error.message);
  });
}

void write_json(JsonWriter& json, const Standing& standing) {
  const auto elo = [&](int EloEstimate::*part) {
    return standing.elo ? std::optional(*standing.elo.*part) : std::nullopt;
  };
  json.object([&] {
    json.field("rank", standing.rank);
    json.field("player", standing.player);
    json.field("state", standing.state);
    json.field("points", standing.points);
    json.field("wins", standing.wins);
    json.field("draws", standing.draws);
    json.field("losses", standing.losses);
    json.field("sonneborn_berger", standing.sonneborn_berger);
    json.field("elo", elo(&EloEstimate::difference));
    json.field("elo_low", elo(&EloEstimate::low));
    json.field("elo_high", elo(&EloEstimate::high));
    json.field("last_error", standing.last_error);
  });
}

void write_json(JsonWriter& json, const Tournament& tournament) {
  json.object([&] {
    json.field("type", "tournament");
    json.field("tournament", tournament.id);
    json.field("name", tournament.name);
    json.field("status", tournament.status);
    json.field_if_set("paused_by", tournament.paused_by);
    write_settings(json, tournament.settings);
    json.key("host");
    json.object([&] {
      json.field("id", tournament.host.id);
      json.field("name", tournament.host.name);
    });
    json.field("games_per_pair", tournament.games_per_pair);
    json.field("openings", tournament.openings);
    json.field("games_played", tournament.games_played);
    json.field("games_total", tournament.games_total);
    json.field("live", tournament.live);
    json.field("standings", tournament.standings);
  });
}

void write_json(JsonWriter& json, const TournamentGame& game) {
  json.object([&] {
    json.field("game", game.game);
    for (const Side side : sides) json.field(name_of(side), game.players[side]);
    json.field("result", game.result);
    json.field("reason", game.reason);
  });
}

std::string standings_csv(const std::vector<Standing>& standings) {
  // Without the byte-order mark, Excel reads UTF-8 as a legacy code page.
  std::string csv = "\xEF\xBB\xBF";
  csv += "rank,name,points,wins,draws,losses,sonneborn_berger,elo,elo_low,elo_high,bot,id\r\n";
  for (const Standing& row : standings) {
    const auto& elo = row.elo;
    csv += fmt::format("{},{},{},{},{},{},{},{},{},{}\r\n", row.rank, csv_text(row.player.name), row.points,
                       row.wins, row.draws, row.losses, row.sonneborn_berger,
                       elo ? fmt::format("{},{},{}", elo->difference, elo->low, elo->high) : ",,",
                       row.player.bot ? "yes" : "no", to_string(row.player.id));
  }
  return csv;
}

}  // namespace inarow::message
