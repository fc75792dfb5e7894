// A board of up to 8×8 as the bits of one word: its cells, and its windows of k cells.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <inarow/engine/rules.hpp>

namespace inarow::search {

// A set of cells, each at the bit that `Rules::index` gives it.
using Bitboard = std::uint64_t;

constexpr Bitboard lowest_cell(Bitboard cells) { return cells & (~cells + 1); }

class BitboardLayout {
 public:
  static constexpr int max_size = 8;
  static constexpr int max_cells = max_size * max_size;

  struct Window {
    Bitboard cells = 0;
    Bitboard flanks = 0;  // where the side's own stone would make an overline that does not win
  };

  // Throws std::out_of_range for a board larger than 8×8.
  explicit BitboardLayout(const Rules& rules);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] Bitboard all_cells() const { return all_cells_; }
  [[nodiscard]] std::span<const Window> windows() const { return windows_; }

  // Empty for a cell off the board.
  [[nodiscard]] Bitboard bit_of(Cell cell) const {
    return rules_.contains(cell) ? Bitboard{1} << rules_.index(cell) : 0;
  }
  // In reading order.
  [[nodiscard]] std::vector<Cell> cells_of(Bitboard cells) const;

 private:
  void add_window(Cell start, Cell step);

  Rules rules_;
  Bitboard all_cells_ = 0;
  std::vector<Window> windows_;
};

}  // namespace inarow::search
