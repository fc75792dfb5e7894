// A board under gravity, of any size, k and rule, on which marks are dropped and taken back by column.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <inarow/engine/rules.hpp>

namespace inarow::search {

class DropBoard {
 public:
  DropBoard(const Rules& rules, std::span<const Cell> moves);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] int ply() const { return ply_; }
  [[nodiscard]] Side turn() const { return side_after(ply_); }
  [[nodiscard]] std::uint64_t key() const { return key_; }
  [[nodiscard]] int free_cells() const { return static_cast<int>(rules_.cell_count()) - ply_; }
  [[nodiscard]] bool is_open(int col) const { return landing_rows_[col] >= 0; }
  [[nodiscard]] Cell landing(int col) const { return {landing_rows_[col], col}; }
  [[nodiscard]] std::vector<int> open_columns() const;

  void drop(int col);
  void take_back(int col);

  // Whether the side would win with a mark on this free cell, supported or not.
  [[nodiscard]] bool wins_at(Side side, Cell cell) const;

  // Whether a drop in this open column wins or fills the board.
  [[nodiscard]] bool ends_game(int col) const { return free_cells() == 1 || wins_at(turn(), landing(col)); }

  // Whether a drop here lets the opponent win on top of it.
  [[nodiscard]] bool gives_win(int col) const;

  // Whether any k cells in line could still become the side's winning run.
  [[nodiscard]] bool has_live_window(Side side) const;

  // What a mark on this free cell adds to the side's windows of k cells, and takes from the opponent's.
  [[nodiscard]] int worth(Side side, Cell cell) const;

  // The worth of all the windows of the side to move, less the opponent's. A drop adds its `worth` to this.
  [[nodiscard]] int balance() const { return windows_value(turn()) - windows_value(other(turn())); }

 private:
  enum class Mark : std::uint8_t { x, o, free, edge };
  static Mark mark_of(Side side) { return side == Side::x ? Mark::x : Mark::o; }

  // Rows share one edge cell between them, and there is an edge row above and below.
  [[nodiscard]] int point_of(Cell cell) const { return (cell.row + 1) * stride_ + cell.col + 1; }
  [[nodiscard]] int offset_of(Cell step) const { return step.row * stride_ + step.col; }
  [[nodiscard]] bool is_usable(Side side, int point) const {
    return marks_[point] == mark_of(side) || marks_[point] == Mark::free;
  }
  [[nodiscard]] int windows_value(Side side) const;
  [[nodiscard]] int reach(int point, int offset, Side side, int limit) const;
  [[nodiscard]] int window_value(Side side, int marks, int free_rows, Cell step) const;
  template <typename Visit>
  void slide(Cell cell, Cell step, int first, int last, Visit visit) const;
  template <typename Visit>
  void for_each_window(Side side, Cell cell, Visit visit) const;

  Rules rules_;
  int stride_;
  std::vector<Mark> marks_;
  std::vector<int> landing_rows_;
  int ply_ = 0;
  std::uint64_t key_;
};

}  // namespace inarow::search
