#include "engine/search/position/grid.hpp"

#include <inarow/engine/run_counter.hpp>

namespace inarow::search {

Grid::Grid(const Rules& rules) : k_(rules.k), stride_(rules.cols() + 1) {
  for (int direction = 0; direction < direction_count; ++direction) {
    steps_[direction] = directions[direction].row * stride_ + directions[direction].col;
  }
  const Point last_wall = point_of({rules.rows(), rules.cols()});
  cells_.resize(last_wall + 1);
  for (int row = 0; row < rules.rows(); ++row) {
    for (int col = 0; col < rules.cols(); ++col) {
      cells_[point_of({row, col})] = {static_cast<std::uint8_t>(row), static_cast<std::uint8_t>(col)};
    }
  }
}

}  // namespace inarow::search
