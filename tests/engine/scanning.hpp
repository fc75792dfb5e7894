// The rules again, by plain scanning, for tests to hold the engine to; and boards drawn as text.
#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <random>
#include <stdexcept>
#include <string_view>
#include <vector>

#include <inarow/engine/game.hpp>

namespace inarow::testing {

class ScannedBoard {
 public:
  explicit ScannedBoard(const Rules& rules) : rules_(rules), marks_(rules.cell_count(), '.') {}

  void mark(Cell cell, Side side) { marks_[rules_.index(cell)] = letter(side); }
  void clear(Cell cell) { marks_[rules_.index(cell)] = '.'; }
  [[nodiscard]] bool is_free(Cell cell) const { return holds(cell, '.'); }

  // Whether the side's stone on this cell is, or would be, part of a winning run.
  [[nodiscard]] bool wins(Cell cell, Side side) const {
    return std::ranges::any_of(directions, [&](Cell step) { return wins_along(cell, step, side); });
  }

  [[nodiscard]] bool wins_along(Cell cell, Cell step, Side side) const {
    const int run = run_from(cell, step, side) + 1 + run_from(cell, {-step.row, -step.col}, side);
    const bool longer_wins =
        rules_.rule == Rule::freestyle || (rules_.rule == Rule::renju && side == Side::o);
    return run == rules_.k || (run > rules_.k && longer_wins);
  }

  // The side's unbroken stones beyond this cell.
  [[nodiscard]] int run_from(Cell cell, Cell step, Side side) const {
    int run = 0;
    while (holds({cell.row + (run + 1) * step.row, cell.col + (run + 1) * step.col}, letter(side))) ++run;
    return run;
  }

 private:
  static char letter(Side side) { return side == Side::x ? 'x' : 'o'; }
  [[nodiscard]] bool holds(Cell cell, char mark) const {
    return rules_.contains(cell) && marks_[rules_.index(cell)] == mark;
  }

  Rules rules_;
  std::vector<char> marks_;
};

inline std::vector<Cell> shuffled_cells(const Rules& rules, std::mt19937_64& random) {
  std::vector<Cell> cells;
  const int cols = rules.cols();
  for (int index = 0; index < rules.cell_count(); ++index) cells.push_back({index / cols, index % cols});
  std::shuffle(cells.begin(), cells.end(), random);
  return cells;
}

inline std::vector<Cell> shuffled_cells(int size, std::mt19937_64& random) {
  return shuffled_cells(Rules{.size = size}, random);
}

// The top left of a board, as rows of `x`, `o` and `.`. Each side plays its stones in reading order.
inline std::vector<Cell> drawn(std::initializer_list<std::string_view> rows) {
  std::array<std::vector<Cell>, 2> stones;
  int row = 0;
  for (const std::string_view text : rows) {
    for (int col = 0; col < static_cast<int>(text.size()); ++col) {
      if (text[col] != '.') stones.at(text[col] == 'x' ? 0 : 1).push_back({row, col});
    }
    ++row;
  }
  if (stones[0].size() - stones[1].size() > 1) throw std::logic_error("the sides did not take turns");
  std::vector<Cell> moves;
  while (moves.size() < stones[0].size() + stones[1].size())
    moves.push_back(stones[moves.size() % 2][moves.size() / 2]);
  return moves;
}

inline bool among(const std::vector<Cell>& cells, Cell cell) {
  return std::ranges::find(cells, cell) != cells.end();
}

}  // namespace inarow::testing
