// Settles positions without search, by the strategy of always answering on top of the opponent's drop.
#pragma once

#include "engine/search/gravity/four_board.hpp"
#include "engine/search/gravity/verdict.hpp"

namespace inarow::search {

// The most that the side to move can get if its opponent, the follower, answers so.
// `region` has an even number of free cells, and the follower is to get every second one of each column,
// those in `claimed`. A claimed cell that is playable already has no drop below it to answer. Such spare
// cells are even in number, so the follower answers one with another, but cannot count on any.
inline Value most_in_region(const FourBoard& board, const FourPosition& position, CellBits region,
                            CellBits claimed) {
  const CellBits free = region & ~position.taken;
  const CellBits spare = claimed & board.playable(position.taken);
  const CellBits followers = claimed & free & ~spare;
  if (board.has_four(position.own | (free ^ followers))) return Value::win;
  return board.has_four(position.theirs() | followers) ? Value::loss : Value::draw;
}

// `threats` are the follower's. A claimed threat ends the game, so the cells above it are out of play.
inline Value most_against_follow_up(const FourBoard& board, const FourPosition& position, CellBits threats) {
  threats &= ~board.playable(position.taken);
  const CellBits claimed = board.top_rows();
  const CellBits region = board.up_to(threats & claimed);
  if ((board.cell_count() - position.ply) % 2 == 0) return most_in_region(board, position, region, claimed);

  // A threat in one of the other rows puts an odd number of cells out of play, which leaves an even number.
  for (CellBits rest = threats & ~claimed & region; rest != 0; rest &= rest - 1) {
    const CellBits threat = rest & -rest;
    const CellBits shifted = claimed ^ board.column(board.column_of(threat));
    if (most_in_region(board, position, region & board.up_to(threat), shifted) == Value::loss)
      return Value::loss;
  }
  return Value::win;
}

}  // namespace inarow::search
