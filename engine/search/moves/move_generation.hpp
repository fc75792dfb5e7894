// Lists the moves worth searching in a position.
#pragma once

#include <vector>

#include "engine/search/position/board.hpp"

namespace inarow::search {

struct ScoredMove {
  Point point = no_point;
  int priority = 0;  // the higher, the sooner it is tried
};

// Whether the opponent has a four or an open three on the board, so that most moves lose by force.
inline bool must_defend(const Board& board, Side side) {
  return board.threats().can_make(other(side), Threat::five) ||
         board.threats().can_make(other(side), Threat::open_four);
}

// Each generator replaces `moves` with an unsorted list of legal moves. The side to move must have no win in
// one.

// Against a four, the block. Against an open three, the cells that may stop it and the side's own fours.
// Every move left out loses, which proofs rely on; so does every move if none is listed.
// Precondition: `must_defend`.
void generate_defences(const Board& board, Side side, std::vector<ScoredMove>& moves);

// The defences if the side must defend. Otherwise the cells where it makes at least the threat `weakest`
// and, if that is `two`, those where the opponent would. This may leave out good moves.
void generate_moves(const Board& board, Side side, Threat weakest, std::vector<ScoredMove>& moves);

// Every legal move.
void generate_all_moves(const Board& board, Side side, std::vector<ScoredMove>& moves);

void drop_forbidden(const Board& board, Side side, std::vector<ScoredMove>& moves);

}  // namespace inarow::search
