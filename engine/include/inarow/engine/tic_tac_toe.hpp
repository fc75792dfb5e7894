// The counter for n in a row on an n×n board: O(1) a move and O(n) space.
#pragma once

#include <vector>

namespace inarow {

// Keeps one signed sum a line: +1 for player 1, -1 for player 2. A line is won at ±n.
class TicTacToe {
 public:
  // Throws std::out_of_range unless 1 <= n <= 10,000,000.
  explicit TicTacToe(int n);

  // Returns the player if this move completes a line, else 0.
  // Throws std::out_of_range, changing nothing, for a cell off the board or a player other than 1 or 2.
  // Precondition: the cell is free. The sums cannot tell; `Game` can.
  int move(int row, int col, int player);

 private:
  int size_;
  std::vector<int> rows_;
  std::vector<int> cols_;
  int diagonal_ = 0;
  int anti_diagonal_ = 0;
};

}  // namespace inarow
