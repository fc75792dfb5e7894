// Swap2's marks and choice. The opponent chooses after the last mark, so the best opening is a level one.
#pragma once

#include <cstdint>
#include <vector>

#include <inarow/engine/game.hpp>
#include <inarow/engine/swap2.hpp>

#include "engine/search/alpha_beta/alpha_beta.hpp"
#include "engine/search/limits/budget_tracker.hpp"
#include "engine/search/position/board.hpp"
#include "engine/search/solvers/small_board_solver.hpp"

namespace inarow::search {

// Legal cells near the first mark, in the seed's order; never empty. None ends the game unless all would.
std::vector<Cell> marks_to_consider(const Game& game, std::uint64_t seed);

// The first of the cells that leaves a draw, or else just the first.
Cell drawing_mark(const Game& game, const std::vector<Cell>& cells, SmallBoardSolver& solver);

// The cell that the search finds most level. Precondition: `board` shows the game.
Cell level_mark(const Game& game, const std::vector<Cell>& cells, Board& board, AlphaBeta& alpha_beta,
                BudgetTracker& budget);

// The better side. Where there is little in it at three marks, the seed may pick `more`.
Choice side_to_take(int x_advantage, int ply, std::uint64_t seed);

}  // namespace inarow::search
