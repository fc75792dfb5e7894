// A position of four in a row under gravity, as bit boards.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include <inarow/engine/rules.hpp>

namespace inarow::search {

inline constexpr Rules connect_four = Rules{.k = 4, .gravity = true}.on_board(6, 7);

// A set of cells: column by column, each from the bottom up, with a spare bit on top that keeps lines from
// wrapping.
using CellBits = std::uint64_t;

struct FourPosition {
  CellBits own = 0;  // the marks of the side to move
  CellBits taken = 0;
  int ply = 0;

  [[nodiscard]] CellBits theirs() const { return own ^ taken; }
  [[nodiscard]] FourPosition after(CellBits move) const { return {theirs(), taken | move, ply + 1}; }
  // Different for every position, since each column's sum gives both its height and its marks.
  [[nodiscard]] CellBits key() const { return own + taken; }
};

// The geometry of one size of board.
class FourBoard {
 public:
  static constexpr int max_side = 15;

  static bool fits(const Rules& rules) {
    return rules.k == 4 && rules.rule == Rule::freestyle && rules.size <= max_side &&
           (rules.rows() + 1) * rules.cols() <= 64;
  }

  explicit FourBoard(const Rules& rules) : cols_(rules.cols()), stride_(rules.rows() + 1) {
    for (int col = 0; col < cols_; ++col) bottom_ |= CellBits{1} << (col * stride_);
    cells_ = bottom_ * first_column();
    for (int height = rules.rows() - 1; height >= 0; height -= 2) top_rows_ |= bottom_ << height;
  }

  [[nodiscard]] int cols() const { return cols_; }
  [[nodiscard]] int cell_count() const { return cols_ * (stride_ - 1); }
  // The top row, and every second one below it.
  [[nodiscard]] CellBits top_rows() const { return top_rows_; }
  [[nodiscard]] CellBits column(int col) const { return first_column() << (col * stride_); }
  [[nodiscard]] int column_of(CellBits cell) const { return std::countr_zero(cell) / stride_; }
  [[nodiscard]] CellBits playable(CellBits taken) const { return (taken + bottom_) & cells_; }

  [[nodiscard]] FourPosition dropped(const FourPosition& position, int col) const {
    return position.after(playable(position.taken) & column(col));
  }

  [[nodiscard]] FourPosition position_after(std::span<const Cell> moves) const {
    FourPosition position;
    for (const Cell cell : moves) position = dropped(position, cell.col);
    return position;
  }

  // In each column, the cells up to and including the lowest of these; all, where it has none.
  [[nodiscard]] CellBits up_to(CellBits ends) const {
    const CellBits stops = ends | (cells_ + bottom_);
    return (stops ^ (stops - bottom_)) & cells_;
  }

  [[nodiscard]] bool has_four(CellBits marks) const {
    const auto along = [marks](int step) {
      const CellBits pairs = marks & (marks >> step);
      return pairs & (pairs >> (2 * step));
    };
    return (along(1) | along(stride_ - 1) | along(stride_) | along(stride_ + 1)) != 0;
  }

  // The free cells, playable or not, that would give these marks a four.
  [[nodiscard]] CellBits threats(CellBits marks, CellBits taken) const {
    const auto along = [marks](int step) {
      const CellBits before = marks << step;
      const CellBits after = marks >> step;
      const CellBits two_before = before & (before << step);
      const CellBits two_after = after & (after >> step);
      return (two_before & (after | two_before << step)) | (two_after & (before | two_after >> step));
    };
    const CellBits upright = (marks << 1U) & (marks << 2U) & (marks << 3U);
    return (upright | along(stride_ - 1) | along(stride_) | along(stride_ + 1)) & cells_ & ~taken;
  }

  // How many lines of four on the board pass through this cell.
  [[nodiscard]] int lines_through(CellBits cell) const {
    int lines = 0;
    for (const int step : {1, stride_ - 1, stride_, stride_ + 1}) {
      const CellBits pairs = cells_ & (cells_ >> step);
      const CellBits starts = pairs & (pairs >> (2 * step));
      lines += std::popcount(starts & (cell | cell >> step | cell >> (2 * step) | cell >> (3 * step)));
    }
    return lines;
  }

  // Also mirrors a key.
  [[nodiscard]] CellBits mirrored(CellBits bits) const {
    CellBits image = 0;
    for (int col = 0; col < cols_; ++col, bits >>= stride_) {
      image = image << stride_ | (bits & (2 * first_column() + 1));
    }
    return image;
  }

  // The same for a position and its mirror image.
  [[nodiscard]] CellBits shared_key(const FourPosition& position) const {
    return std::min(position.key(), mirrored(position.key()));
  }

 private:
  [[nodiscard]] CellBits first_column() const { return (CellBits{1} << (stride_ - 1)) - 1; }

  int cols_;
  int stride_;
  CellBits bottom_ = 0;
  CellBits cells_ = 0;
  CellBits top_rows_ = 0;
};

}  // namespace inarow::search
