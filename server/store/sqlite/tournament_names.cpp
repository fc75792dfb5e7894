#include "server/store/sqlite/tournament_names.hpp"

#include "server/store/records/damaged.hpp"

namespace inarow::sqlite {
namespace {

// An event that says what the tournament calls a player.
template <class Event>
concept NamesPlayer = requires(Event event) {
  event.player;
  event.name;
};

std::optional<std::string> read_name(Connection& connection, TournamentNumber tournament,
                                     PlayerNumber player) {
  Rows rows = connection.query(
      "SELECT name FROM tournament_players WHERE player = ? AND tournament = ? AND name IS NOT NULL", player,
      tournament);
  return rows.next() ? std::optional(std::string(rows.bytes(0))) : std::nullopt;
}

event::RosterLine read_roster_line(Connection& connection, TournamentNumber tournament, int line) {
  Rows rows =
      connection.query("SELECT name, code FROM rosters WHERE tournament = ? AND line = ?", tournament, line);
  if (!rows.next()) throw stored::Damaged("a stored tournament has lost a line of its roster");
  return {std::string(rows.bytes(0)), std::string(rows.bytes(1))};
}

}  // namespace

void write_names(Connection& connection, TournamentNumber tournament, const TournamentEvent& event) {
  const auto write = [&]<class Event>(const Event& happening) {
    if constexpr (NamesPlayer<Event>) {
      connection.run("REPLACE INTO tournament_players (player, tournament, name) VALUES (?, ?, ?)",
                     happening.player, tournament, happening.name);
    } else if constexpr (std::same_as<Event, event::CodeIssued>) {
      connection.run("UPDATE rosters SET code = ? WHERE tournament = ? AND line = ?", happening.code,
                     tournament, happening.roster_line);
    } else if constexpr (std::same_as<Event, event::Announced>) {
      for (int line = 0; const auto& [name, code] : happening.roster) {
        connection.run("REPLACE INTO rosters (tournament, line, name, code) VALUES (?, ?, ?, ?)", tournament,
                       line++, name, code);
      }
    }
  };
  std::visit(write, event);
}

void restore_names(Connection& connection, TournamentNumber tournament, TournamentLog& log) {
  const auto restore = [&]<class Event>(Event& happening) {
    if constexpr (NamesPlayer<Event>) {
      // Without one, the player has since left and entered afresh, which undoes this event.
      if (const auto name = read_name(connection, tournament, happening.player)) happening.name = *name;
    } else if constexpr (std::same_as<Event, event::CodeIssued>) {
      happening.code = read_roster_line(connection, tournament, happening.roster_line).code;
    } else if constexpr (std::same_as<Event, event::Announced>) {
      for (int number = 0; event::RosterLine & line : happening.roster)
        line = read_roster_line(connection, tournament, number++);
    }
  };
  for (TournamentEvent& event : log) std::visit(restore, event);
}

void restore_names(Connection& connection, event::Created& game) {
  if (!game.tournament) return;
  for (const Side side : sides) {
    const auto player = game.seats[side];
    auto name = player ? read_name(connection, game.tournament->number, *player) : std::nullopt;
    if (!name) return game.names.clear();
    game.names.push_back(std::move(*name));
  }
}

}  // namespace inarow::sqlite
