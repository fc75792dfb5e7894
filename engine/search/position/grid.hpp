// The board's geometry: its cells numbered in one array, with a wall around them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include <inarow/engine/rules.hpp>

#include "engine/search/patterns/shape.hpp"

namespace inarow::search {

// A cell's number in the grid.
using Point = int;

// Always wall, so never a move.
inline constexpr Point no_point = 0;

// A walk in any direction meets a wall before it leaves the array, so it needs no other bounds check.
// One column of wall serves as both the end of a row and the start of the next.
class Grid {
 public:
  Grid() = default;
  explicit Grid(const Rules& rules);

  // Walls included.
  [[nodiscard]] int point_count() const { return static_cast<int>(cells_.size()); }
  [[nodiscard]] Point point_of(Cell cell) const { return (cell.row + 1) * stride_ + cell.col + 1; }
  [[nodiscard]] Cell cell_of(Point point) const { return {cells_[point].row, cells_[point].col}; }

  // What to add to a point to reach the next one along a line.
  [[nodiscard]] int step(int direction) const { return steps_[direction]; }

  // The direction in which one window of k cells can hold both points, if there is one.
  [[nodiscard]] std::optional<int> shared_direction(Point from, Point to) const {
    const int rows = cells_[to].row - cells_[from].row;
    const int cols = cells_[to].col - cells_[from].col;
    if (std::max(std::abs(rows), std::abs(cols)) >= k_) return std::nullopt;
    if (rows == 0) return 0;
    if (cols == 0) return 1;
    if (rows == cols) return 2;
    if (rows == -cols) return 3;
    return std::nullopt;
  }

 private:
  struct SmallCell {
    std::uint8_t row = 0;
    std::uint8_t col = 0;
  };

  int k_ = 0;
  int stride_ = 0;
  std::array<int, direction_count> steps_{};
  std::vector<SmallCell> cells_;  // by point, to save a division
};

}  // namespace inarow::search
