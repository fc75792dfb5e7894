#include <inarow/engine/tic_tac_toe.hpp>

#include <stdexcept>

#include <inarow/engine/rules.hpp>

namespace inarow {

TicTacToe::TicTacToe(int n) : size_(n) {
  Rules{.size = n, .k = n}.validate();
  rows_.resize(n);
  cols_.resize(n);
}

int TicTacToe::move(int row, int col, int player) {
  if (!Rules{.size = size_}.contains({row, col})) throw std::out_of_range("the cell is off the board");
  if (player != 1 && player != 2) throw std::out_of_range("the player must be 1 or 2");

  const int mark = player == 1 ? 1 : -1;
  bool won = false;
  const auto add_to = [&](int& sum) {
    sum += mark;
    won |= sum == mark * size_;
  };
  add_to(rows_[row]);
  add_to(cols_[col]);
  if (row == col) add_to(diagonal_);
  if (row + col == size_ - 1) add_to(anti_diagonal_);
  return won ? player : 0;
}

}  // namespace inarow
