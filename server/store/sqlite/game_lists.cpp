#include "server/store/sqlite/game_lists.hpp"

#include <limits>

#include "server/store/sqlite/player_chains.hpp"

namespace inarow::sqlite {
namespace {

constexpr std::int64_t newest = std::numeric_limits<std::int64_t>::max();

// A chain stops at a game that is not the player's, as a made-up cursor may name, or is not there.
void walk_chain(Connection& connection, PlayerNumber player, const GameQuery& query, const VisitGame& visit) {
  const bool by_end = query.order == GameOrder::ended;
  std::optional<GameNumber> next = query.cursor;
  if (!next) {
    const LatestGames latest = read_latest_games(connection, player);
    next = by_end ? latest.ended : latest.started;
  }
  while (next) {
    const auto row = read_game_row(connection, *next);
    if (!row || (by_end && row->status != Status::over)) return;
    const Seat& seat = row->seats.x.player == player ? row->seats.x : row->seats.o;
    if (seat.player != player || !visit(*row)) return;
    next = by_end ? seat.ended_before : seat.started_before;
  }
}

// Each of these selects games' numbers, newest first.

Rows unfinished_games_of(Connection& connection, PlayerNumber player, GameNumber from) {
  return connection.query(
      "SELECT number FROM games INDEXED BY games_unfinished_as_x WHERE status < 2 AND x = ?1 AND number <= ?2"
      " UNION ALL "
      "SELECT number FROM games INDEXED BY games_unfinished_as_o WHERE status < 2 AND o = ?1 AND number <= ?2"
      " ORDER BY 1 DESC",
      player, from);
}

Rows games_by_start(Connection& connection, std::optional<Status> status, std::optional<std::int64_t> variant,
                    GameNumber from) {
  if (status == Status::playing) {
    return connection.query(
        "SELECT number FROM games INDEXED BY games_playing WHERE status = 1 AND number <= ? ORDER BY 1 DESC",
        from);
  }
  if (variant) {
    return connection.query(
        "SELECT number FROM games INDEXED BY games_playing WHERE ?2 AND status = 1 AND number <= ?1 UNION "
        "ALL "
        "SELECT number FROM games INDEXED BY games_over_by_variant"
        " WHERE status = 2 AND listed AND variant = ?3 AND number <= ?1 ORDER BY 1 DESC",
        from, status != Status::over, variant);
  }
  return connection.query(
      "SELECT number FROM games NOT INDEXED WHERE listed AND (?2 OR status = 2) AND number <= ?1 ORDER BY 1 "
      "DESC",
      from, status != Status::over);
}

Rows games_by_end(Connection& connection, std::optional<std::int64_t> variant,
                  std::optional<GameNumber> cursor) {
  // NULL, which selects nothing, if the cursor's game has not ended.
  const auto from =
      cursor ? connection.integer("SELECT end_order FROM games WHERE number = ?", *cursor) : newest;
  if (variant) {
    return connection.query(
        "SELECT number FROM games INDEXED BY games_by_variant_and_end"
        " WHERE status = 2 AND listed AND variant = ? AND end_order <= ? ORDER BY end_order DESC",
        variant, from);
  }
  return connection.query(
      "SELECT number FROM games INDEXED BY games_by_end"
      " WHERE status = 2 AND listed AND end_order <= ? ORDER BY end_order DESC",
      from);
}

Rows indexed_games(Connection& connection, const GameQuery& query, std::optional<std::int64_t> variant) {
  if (query.order == GameOrder::ended) return games_by_end(connection, variant, query.cursor);
  const GameNumber from = query.cursor.value_or(GameNumber{newest});
  if (query.player) return unfinished_games_of(connection, query.player->number, from);
  return games_by_start(connection, query.status, variant, from);
}

}  // namespace

void walk_list(Connection& connection, const GameQuery& query, std::optional<std::int64_t> variant,
               const VisitGame& visit) {
  const bool only_playing = query.status == Status::playing;
  if (only_playing && query.order == GameOrder::ended) return;
  if (query.player && !only_playing) return walk_chain(connection, query.player->number, query, visit);
  for (Rows rows = indexed_games(connection, query, variant); rows.next();) {
    if (!visit(read_game_row(connection, rows.integer<GameNumber>(0)).value())) return;
  }
}

}  // namespace inarow::sqlite
