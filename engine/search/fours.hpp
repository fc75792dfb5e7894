// The search for a win by an unbroken series of fours.
#pragma once

#include <optional>
#include <vector>

#include "engine/search/board.hpp"
#include "engine/search/meter.hpp"

namespace inarow::search {

struct WinByFours {
  Point move = 0;
  int plies = 0;  // up to and including the winning stone
};

// A win that is found is certain. The search is brief, and follows only fours that build on one another.
//
// With a win, `zone` gains every cell where one more defending stone could spoil it: the cells of the
// series, and those that would give the defender a four at some stage of it. It may repeat cells.
std::optional<WinByFours> win_by_fours(Board& board, Side attacker, Meter& meter,
                                       std::vector<Point>* zone = nullptr);

}  // namespace inarow::search
