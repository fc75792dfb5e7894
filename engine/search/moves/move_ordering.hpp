// Puts the likeliest moves first.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <utility>
#include <vector>

#include "engine/search/evaluation/weight_layout.hpp"
#include "engine/search/moves/move_generation.hpp"
#include "engine/search/position/board.hpp"

namespace inarow::search {

// The row and column of `weights::ByDistance` for two cells.
inline std::pair<int, int> distance_index(Cell from, Cell to) {
  const int rows = std::min(std::abs(to.row - from.row), weights::max_distance);
  const int cols = std::min(std::abs(to.col - from.col), weights::max_distance);
  return {std::max(rows, cols), std::min(rows, cols)};
}

// Play tends to go on where it was, so moves near the last two made in the search gain priority.
void add_proximity_bonus(const Board& board, Side side, std::vector<ScoredMove>& moves);

// Highest priority first. Ties go to the lower point, so the order does not depend on the library's sort.
void sort_moves(std::vector<ScoredMove>& moves);

// Sorts, and drops all but the first `max_count`.
void keep_best(std::vector<ScoredMove>& moves, std::size_t max_count);

// The same, giving just the points.
std::vector<Point> best_points(std::vector<ScoredMove>& moves, std::size_t max_count);

}  // namespace inarow::search
