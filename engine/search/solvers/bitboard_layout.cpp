#include "engine/search/solvers/bitboard_layout.hpp"

#include <bit>
#include <stdexcept>

#include <inarow/engine/run_counter.hpp>

namespace inarow::search {

BitboardLayout::BitboardLayout(const Rules& rules) : rules_(rules) {
  if (rules.size > max_size) throw std::out_of_range("the solver takes boards of up to 8×8");
  for (int row = 0; row < rules.rows(); ++row) {
    for (int col = 0; col < rules.cols(); ++col) {
      all_cells_ |= bit_of({row, col});
      for (const Cell step : directions) add_window({row, col}, step);
    }
  }
}

void BitboardLayout::add_window(Cell start, Cell step) {
  const auto along = [&](int steps) {
    return bit_of({start.row + steps * step.row, start.col + steps * step.col});
  };
  const bool fits = along(rules_.k - 1) != 0;
  if (!fits) return;
  Window window;
  for (int steps = 0; steps < rules_.k; ++steps) window.cells |= along(steps);
  if (rules_.rule == Rule::exact) window.flanks = along(-1) | along(rules_.k);
  windows_.push_back(window);
}

std::vector<Cell> BitboardLayout::cells_of(Bitboard cells) const {
  std::vector<Cell> list;
  for (; cells != 0; cells &= cells - 1) {
    const int index = std::countr_zero(cells);
    list.push_back({index / rules_.cols(), index % rules_.cols()});
  }
  return list;
}

}  // namespace inarow::search
