#include "server/store/sqlite/player_chains.hpp"

#include <utility>

#include "server/store/tables/row_changes.hpp"

namespace inarow::sqlite {

LatestGames read_latest_games(Connection& connection, PlayerNumber player) {
  Rows rows =
      connection.query("SELECT started, ended, won, lost, drawn FROM latest_games WHERE player = ?", player);
  if (!rows.next()) return {};
  return {rows.integer_or_null<GameNumber>(0),
          rows.integer_or_null<GameNumber>(1),
          {rows.integer(2), rows.integer(3), rows.integer(4)}};
}

LatestGames& PlayerChains::latest_of(PlayerNumber player) {
  const auto [entry, is_new] = changed_.try_emplace(player);
  if (is_new) entry->second = read_latest_games(connection_, player);
  return entry->second;
}

void PlayerChains::add_started(GameRow& row) {
  for (const Side side : sides) {
    Seat& seat = row.seats[side];
    seat.started_before = std::exchange(latest_of(seat.player.value()).started, row.id.number);
  }
}

void PlayerChains::add_ended(GameRow& row) {
  for (const Side side : sides) {
    Seat& seat = row.seats[side];
    LatestGames& latest = latest_of(seat.player.value());
    seat.ended_before = std::exchange(latest.ended, row.id.number);
    if (row.result) tables::count_result(latest.results, side, *row.result);
  }
}

LatestGames PlayerChains::latest(PlayerNumber player) const {
  const auto found = changed_.find(player);
  return found == changed_.end() ? read_latest_games(connection_, player) : found->second;
}

void PlayerChains::write() {
  for (const auto& [player, latest] : std::exchange(changed_, {})) {
    connection_.run(
        "REPLACE INTO latest_games (player, started, ended, won, lost, drawn) VALUES (?, ?, ?, ?, ?, ?)",
        player, latest.started, latest.ended, latest.results.won, latest.results.lost, latest.results.drawn);
  }
}

}  // namespace inarow::sqlite
