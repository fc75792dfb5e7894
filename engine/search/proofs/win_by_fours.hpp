// The search for a win by an unbroken series of fours, which gomoku players call a VCF.
#pragma once

#include <optional>
#include <vector>

#include "engine/search/limits/budget_tracker.hpp"
#include "engine/search/position/board.hpp"

namespace inarow::search {

struct WinByFours {
  Point move = no_point;
  int plies = 0;  // up to and including the winning stone
};

// A win that is found is certain, but one may be missed: the search is brief, and follows only fours that
// build on one another. The attacker is to move, and the board is left as it was.
//
// With a win, `relevance_zone` gains every cell where one more defending stone could spoil it: the cells of
// the series, and those that would give the defender a four at some stage of it. Under renju o also wins by a
// four that x may not block, and then the zone gains the cells that decide that foul. It may repeat cells.
std::optional<WinByFours> find_win_by_fours(Board& board, Side attacker, BudgetTracker& budget,
                                            std::vector<Point>* relevance_zone = nullptr);

}  // namespace inarow::search
