// Every variant's rules once more, as their definitions word them and by brute force. It shares no logic with
// the engine, so that tests can hold the engine to it.
#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <inarow/engine/game.hpp>

namespace inarow::testing {

class Referee {
 public:
  using Cells = std::vector<Cell>;

  Referee(int rows, int cols, const Rules& rules)
      : rows_(rows), cols_(cols), rules_(rules), marks_(static_cast<std::size_t>(rows) * cols, '.') {}

  // 'x', 'o', '.' for a free cell, or '#' off the board.
  [[nodiscard]] char at(Cell cell) const {
    const bool inside = cell.row >= 0 && cell.row < rows_ && cell.col >= 0 && cell.col < cols_;
    return inside ? marks_[index(cell)] : '#';
  }
  void put(Cell cell, char mark) { marks_[index(cell)] = mark; }

  [[nodiscard]] Cells cells() const {
    Cells all;
    for (int index = 0; index < rows_ * cols_; ++index) all.push_back({index / cols_, index % cols_});
    return all;
  }

  [[nodiscard]] std::string picture() const {
    std::string text;
    for (const Cell cell : cells()) text += (cell.col == 0 ? "\n" : "") + std::string(1, at(cell));
    return text;
  }

  // The runs that this mark would win with, were it on the cell.
  [[nodiscard]] std::vector<Cells> winning_runs(Cell cell, char mark) const {
    const bool exact = rules_.rule == Rule::exact || (rules_.rule == Rule::renju && mark == 'x');
    std::vector<Cells> runs;
    for (const Cell step : steps) {
      const Run run = run_through(cell, step, mark);
      if (run.length() < rules_.k || (exact && run.length() > rules_.k)) continue;
      runs.emplace_back();
      for (int far = run.first; far <= run.last; ++far) runs.back().push_back(along(cell, step, far));
    }
    return runs;
  }

  // In a game that goes on, and with this mark to move.
  std::optional<Illegal> refusal(Cell cell, char mark) {
    if (at(cell) == '#') return Illegal::off_board;
    if (rules_.gravity) {
      if (at({0, cell.col}) != '.') return Illegal::column_full;
      if (at(cell) != '.' || at({cell.row + 1, cell.col}) == '.') return Illegal::wrong_row;
    }
    if (at(cell) != '.') return Illegal::cell_taken;
    if (rules_.rule == Rule::renju && mark == 'x' && foul(cell)) return Illegal::forbidden;
    return std::nullopt;
  }

  // What renju makes of an x on this free cell.
  std::optional<Foul> foul(Cell cell) {
    if (makes_five(cell)) return std::nullopt;
    for (const Cell step : steps) {
      if (run_through(cell, step, 'x').length() > 5) return Foul::overline;
    }
    put(cell, 'x');
    std::optional<Foul> found;
    if (fours(cell) >= 2) {
      found = Foul::double_four;
    } else if (threes(cell) >= 2) {
      found = Foul::double_three;
    }
    put(cell, '.');
    return found;
  }

  // How often a three did not count, for its straight four being a foul.
  int false_threes = 0;

 private:
  static constexpr std::array<Cell, 4> steps{{{1, 0}, {0, 1}, {1, -1}, {1, 1}}};

  // Its ends, in steps from some cell.
  struct Run {
    int first = 0;
    int last = 0;

    [[nodiscard]] int length() const { return last - first + 1; }
    [[nodiscard]] bool holds(int far) const { return first <= far && far <= last; }
  };

  // A four or a three is its stones, in however many ways they can be completed.
  using Rows = std::set<std::set<std::size_t>>;

  static Cell along(Cell cell, Cell step, int far) {
    return {cell.row + far * step.row, cell.col + far * step.col};
  }
  [[nodiscard]] std::size_t index(Cell cell) const {
    return static_cast<std::size_t>(cell.row) * cols_ + cell.col;
  }

  // Counts the cell itself, whatever it holds.
  [[nodiscard]] Run run_through(Cell cell, Cell step, char mark) const {
    Run run;
    while (at(along(cell, step, run.first - 1)) == mark) --run.first;
    while (at(along(cell, step, run.last + 1)) == mark) ++run.last;
    return run;
  }

  [[nodiscard]] bool five_along(Cell cell, Cell step) const {
    return at(cell) == '.' && run_through(cell, step, 'x').length() == 5;
  }
  [[nodiscard]] bool makes_five(Cell cell) const {
    return std::ranges::any_of(steps, [&](Cell step) { return five_along(cell, step); });
  }

  // Calls `found(next, step, run, stones)` for each free cell that would join this x in a run of that length.
  template <class Found>
  void for_each_completion(Cell cell, int length, Found found) {
    for (const Cell step : steps) {
      for (int far = 1 - length; far < length; ++far) {
        const Cell next = along(cell, step, far);
        if (at(next) != '.') continue;
        const Run run = run_through(next, step, 'x');
        if (run.length() != length || !run.holds(-far)) continue;
        std::set<std::size_t> stones;
        for (int from_next = run.first; from_next <= run.last; ++from_next) {
          if (from_next != 0) stones.insert(index(along(next, step, from_next)));
        }
        found(next, step, run, stones);
      }
    }
  }

  std::size_t fours(Cell cell) {
    Rows rows;
    for_each_completion(cell, 5, [&](Cell, Cell, Run, const auto& stones) { rows.insert(stones); });
    return rows.size();
  }

  std::size_t threes(Cell cell) {
    Rows rows;
    for_each_completion(cell, 4, [&](Cell next, Cell step, Run run, const auto& stones) {
      put(next, 'x');
      const bool straight = five_along(along(next, step, run.first - 1), step) &&
                            five_along(along(next, step, run.last + 1), step);
      put(next, '.');
      if (!straight || makes_five(next)) return;
      if (foul(next)) {
        ++false_threes;
      } else {
        rows.insert(stones);
      }
    });
    return rows.size();
  }

  int rows_;
  int cols_;
  Rules rules_;
  std::string marks_;
};

}  // namespace inarow::testing
