#include "server/store/sqlite/chain_gaps.hpp"

namespace inarow::sqlite {
namespace {

void bridge(Connection& connection, PlayerNumber player, GameOrder chain, GameNumber game,
            std::optional<GameNumber> next) {
  const bool by_end = chain == GameOrder::ended;
  if (next && !connection.integer("SELECT 1 FROM games WHERE number = ?", *next))
    next = game_after_gap(connection, player, chain, *next);

  // The chain comes here by a link to this game, or by one to a game that was deleted before it.
  const auto earlier_gap = connection.integer(
      "SELECT deleted_game FROM chain_gaps INDEXED BY chain_gaps_by_next WHERE player = ? AND by_end = ? AND "
      "next_game = ?",
      player, by_end, game);
  if (!earlier_gap && !next) return;
  connection.run(
      "DELETE FROM chain_gaps INDEXED BY chain_gaps_by_next WHERE player = ? AND by_end = ? AND next_game IN "
      "(?, ?)",
      player, by_end, game, next);
  if (!next) return;
  connection.run("INSERT INTO chain_gaps (player, by_end, deleted_game, next_game) VALUES (?, ?, ?, ?)",
                 player, by_end, earlier_gap.value_or(value_of(game)), *next);
}

}  // namespace

void bridge_chains(Connection& connection, const GameRow& row) {
  for (const Side side : sides) {
    const Seat& seat = row.seats[side];
    if (!seat.player) continue;
    bridge(connection, *seat.player, GameOrder::started, row.id.number, seat.started_before);
    bridge(connection, *seat.player, GameOrder::ended, row.id.number, seat.ended_before);
  }
}

std::optional<GameNumber> game_after_gap(Connection& connection, PlayerNumber player, GameOrder chain,
                                         GameNumber deleted) {
  const auto next = connection.integer(
      "SELECT next_game FROM chain_gaps WHERE player = ? AND by_end = ? AND deleted_game = ?", player,
      chain == GameOrder::ended, deleted);
  return next ? std::optional(GameNumber{*next}) : std::nullopt;
}

}  // namespace inarow::sqlite
