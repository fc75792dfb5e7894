// The review of a game on a board small enough to solve.
#pragma once

#include <span>
#include <vector>

#include "engine/search/review/review.hpp"
#include "engine/search/solvers/small_board_solver.hpp"

namespace inarow::search {

// Every position gets its value, and all the moves that keep it.
std::vector<Review> review_exactly(SmallBoardSolver& solver, std::span<const Cell> moves);

}  // namespace inarow::search
