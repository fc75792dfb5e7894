// The moves worth trying in a position, most promising first.
#pragma once

#include <cstddef>
#include <vector>

#include "engine/search/board.hpp"

namespace inarow::search {

struct Move {
  Point point = 0;
  int promise = 0;
};

// Replaces `moves` with an unsorted list. Against a four that is the block; against an open
// three, the possible defences and the side's own fours; otherwise the cells that offer it at least `least`
// and, if that is `two`, those that offer the opponent as much.
void list_moves(const Board& board, Side side, Threat least, std::vector<Move>& moves);

// Play tends to go on where it was: adds promise for being near the last two stones placed.
void favour_nearby(const Board& board, std::vector<Move>& moves);

// Sorts the most promising `most` to the front and drops the rest.
void keep_best(std::vector<Move>& moves, std::size_t most);

// The same, giving just the points.
std::vector<Point> best_points(std::vector<Move>& moves, std::size_t most);

}  // namespace inarow::search
