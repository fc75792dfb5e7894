// `Reader`'s reads of games, and of what belongs to the whole database.
#include <fmt/core.h>

#include <limits>

#include "server/store/postgres/game_rows.hpp"
#include "server/store/postgres/reader.hpp"

namespace inarow::postgres {
namespace {

// A little more than a page of a load, so that one query usually serves.
constexpr int games_a_query = 128;

}  // namespace

tables::Counters Reader::counters() {
  const Table rows =
      connection_.query("SELECT last_game, last_end_order, last_tournament FROM counters WHERE id = 1");
  const Row row = rows.first();
  return {row.integer<GameNumber>(0), row.integer(1), row.integer<TournamentNumber>(2)};
}

std::vector<std::string> Reader::banned_addresses() {
  std::vector<std::string> ranges;
  for (const Row row : connection_.query("SELECT range FROM banned_addresses ORDER BY range"))
    ranges.push_back(row.string(0));
  return ranges;
}

std::optional<tables::GameRow> Reader::game_row(GameNumber game) {
  static const std::string sql =
      fmt::format("SELECT {}, log FROM games WHERE number = ANY ($1)", game_columns);
  return read_.games.get(game, [&](const auto& games, auto& found) {
    for (const Row row : connection_.query(sql.c_str(), games))
      found[row.integer<GameNumber>(0)] = game_in(row);
  });
}

void Reader::expect_log(const tables::GameRow& row) {
  if (row.parts > 0) read_.log_parts.expect(row.id.number);
}

std::string Reader::log_bytes(const tables::GameRow& row) {
  if (row.parts <= 0) return row.log;
  const auto fetch = [&](const auto& games, auto& found) {
    for (const Row part : connection_.query(
             "SELECT game, log FROM log_parts WHERE game = ANY ($1) ORDER BY game, part", games)) {
      found[part.integer<GameNumber>(0)] += part.bytes(1);
    }
  };
  return read_.log_parts.get(row.id.number, fetch) + row.log;
}

const Reader::GamesOfPlayer& Reader::games_of(PlayerNumber player) {
  return read_.games_of.get(player, [&](const auto& players, auto& found) {
    const Table rows = connection_.query(
        "SELECT player, is_offer, number FROM unnest($1::bigint[]) AS player, LATERAL ("
        "SELECT false AS is_offer, number FROM games WHERE status < 2 AND x = player"
        " UNION ALL SELECT false, number FROM games WHERE status < 2 AND o = player"
        " UNION ALL SELECT true, number FROM games WHERE offered_by = player"
        " UNION ALL (SELECT true, number FROM games WHERE offered_to = player AND status = 0 ORDER BY number)"
        " UNION ALL (SELECT true, number FROM games WHERE offered_to = player AND status = 2"
        " ORDER BY number DESC LIMIT $2)) AS theirs",
        players, max_rematch_offers);
    for (const Row row : rows) {
      GamesOfPlayer& games = found[row.integer<PlayerNumber>(0)];
      (row.integer<bool>(1) ? games.with_offers : games.unfinished).push_back(row.integer<GameNumber>(2));
    }
  });
}

std::vector<GameNumber> Reader::unfinished_games_of(PlayerNumber player) {
  return games_of(player).unfinished;
}

std::vector<GameNumber> Reader::games_with_offers_of(PlayerNumber player) {
  return games_of(player).with_offers;
}

std::vector<GameNumber> Reader::supervised_games() {
  return numbers_in<GameNumber>(
      connection_.query("SELECT number FROM games WHERE status < 2 AND NOT expires ORDER BY number"));
}

void Reader::visit_idle_games(std::int64_t before_unix_ms, const tables::Visit<GameNumber>& visit) {
  std::int64_t since = std::numeric_limits<std::int64_t>::min();
  for (GameNumber game{};;) {
    const Table rows = connection_.query(
        "SELECT idle_since, number FROM games WHERE idle_since < $1 AND (idle_since, number) > ($2, $3)"
        " ORDER BY idle_since, number LIMIT $4",
        before_unix_ms, since, game, games_a_query);
    for (const Row row : rows) {
      since = row.integer(0);
      game = row.integer<GameNumber>(1);
      if (!visit(game)) return;
    }
    if (rows.size() < games_a_query) return;
  }
}

void Reader::visit_timed_games(GameNumber after, const tables::Visit<GameNumber>& visit) {
  for (;;) {
    const auto games =
        numbers_in<GameNumber>(connection_.query("SELECT number FROM games WHERE status = 1 AND expires AND "
                                                 "timed AND number > $1 ORDER BY number LIMIT $2",
                                                 after, games_a_query));
    if (!std::ranges::all_of(games, visit) || games.size() < games_a_query) return;
    after = games.back();
  }
}

}  // namespace inarow::postgres
