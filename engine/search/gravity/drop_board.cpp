#include "engine/search/gravity/drop_board.hpp"

#include <algorithm>
#include <array>

#include "engine/search/hashing/splitmix.hpp"
#include "engine/search/patterns/shape.hpp"

namespace inarow::search {
namespace {

// By the marks that a window lacks. One that lacks more is worth a point a mark.
constexpr std::array<int, 4> values_by_lack{64, 24, 8, 2};

// As the board fills, x tends to get the odd rows from the bottom and o the even, so a threat there is worth
// more.
constexpr int own_row_bonus = 40;

std::uint64_t key_of(int point, Side side) { return splitmix(2 * point + static_cast<int>(side)); }

}  // namespace

DropBoard::DropBoard(const Rules& rules, std::span<const Cell> moves)
    : rules_(rules),
      stride_(rules.cols() + 1),
      marks_(point_of({rules.rows(), rules.cols()}) + 1, Mark::edge),
      landing_rows_(rules.cols(), rules.rows() - 1),
      // The rules are part of the key, so that one table serves all games.
      key_(splitmix(splitmix(splitmix(rules.rows()) + rules.cols()) + 4 * rules.k +
                    static_cast<int>(rules.rule))) {
  for (int row = 0; row < rules.rows(); ++row) {
    std::fill_n(marks_.begin() + point_of({row, 0}), rules.cols(), Mark::free);
  }
  for (const Cell cell : moves) drop(cell.col);
}

std::vector<int> DropBoard::open_columns() const {
  std::vector<int> columns;
  for (int col = 0; col < rules_.cols(); ++col) {
    if (is_open(col)) columns.push_back(col);
  }
  return columns;
}

void DropBoard::drop(int col) {
  const int point = point_of(landing(col));
  marks_[point] = mark_of(turn());
  key_ ^= key_of(point, turn());
  --landing_rows_[col];
  ++ply_;
}

void DropBoard::take_back(int col) {
  --ply_;
  ++landing_rows_[col];
  const int point = point_of(landing(col));
  key_ ^= key_of(point, turn());
  marks_[point] = Mark::free;
}

bool DropBoard::wins_at(Side side, Cell cell) const {
  const int point = point_of(cell);
  const Mark own = mark_of(side);
  return std::ranges::any_of(directions, [&](Cell step) {
    const int offset = offset_of(step);
    int run = 1;
    for (int next = point + offset; marks_[next] == own; next += offset) ++run;
    for (int next = point - offset; marks_[next] == own; next -= offset) ++run;
    return rules_.wins(run, side);
  });
}

bool DropBoard::gives_win(int col) const {
  const int row = landing_rows_[col];
  return row > 0 && wins_at(other(turn()), {row - 1, col});
}

bool DropBoard::has_live_window(Side side) const {
  const Mark own = mark_of(side);
  const bool exact = !overline_wins(rules_, side);
  std::vector<int> room(marks_.size());  // how many cells in line, up to each, the side could hold
  for (const Cell step : directions) {
    const int offset = offset_of(step);
    for (int point = point_of({0, 0}); point < point_of({rules_.rows(), 0}); ++point) {
      room[point] = is_usable(side, point) ? room[point - offset] + 1 : 0;
      if (room[point] < rules_.k) continue;
      if (!exact || (marks_[point + offset] != own && marks_[point - rules_.k * offset] != own)) return true;
    }
  }
  return false;
}

// How many cells in line after this point the side could hold, up to the limit.
int DropBoard::reach(int point, int offset, Side side, int limit) const {
  int cells = 0;
  for (point += offset; cells < limit && is_usable(side, point); point += offset) ++cells;
  return cells;
}

// `free_rows` is the sum of the rows of the window's free cells, and so the row of the last one.
int DropBoard::window_value(Side side, int marks, int free_rows, Cell step) const {
  const int lack = rules_.k - marks;
  if (marks == 0) return 0;
  // An upright window can only be filled in order, so it is easily blocked.
  if (step.col == 0 || lack >= std::ssize(values_by_lack)) return marks;
  const bool on_own_row = lack == 1 && side_after(rules_.rows() - 1 - free_rows) == side;
  return marks + values_by_lack[lack] + (on_own_row ? own_row_bonus : 0);
}

// Visits each window from `first` to `last` steps away from the cell, with what `window_value` needs.
template <typename Visit>
void DropBoard::slide(Cell cell, Cell step, int first, int last, Visit visit) const {
  if (last - first + 1 < rules_.k) return;
  const int point = point_of(cell);
  const int offset = offset_of(step);
  int marks = 0;
  int free_rows = 0;
  const auto count = [&](int steps, int sign) {
    const bool is_free = marks_[point + steps * offset] == Mark::free;
    marks += is_free ? 0 : sign;
    free_rows += is_free ? sign * (cell.row + steps * step.row) : 0;
  };
  for (int steps = first; steps <= last; ++steps) {
    count(steps, 1);
    if (steps - first + 1 < rules_.k) continue;
    visit(marks, free_rows, step);
    count(steps - rules_.k + 1, -1);
  }
}

// Visits each window through the cell that holds no mark against the side.
template <typename Visit>
void DropBoard::for_each_window(Side side, Cell cell, Visit visit) const {
  const int point = point_of(cell);
  for (const Cell step : directions) {
    const int offset = offset_of(step);
    slide(cell, step, -reach(point, -offset, side, rules_.k - 1), reach(point, offset, side, rules_.k - 1),
          visit);
  }
}

int DropBoard::worth(Side side, Cell cell) const {
  int total = 0;
  for_each_window(side, cell, [&](int marks, int free_rows, Cell step) {
    total += window_value(side, marks + 1, free_rows - cell.row, step) -
             window_value(side, marks, free_rows, step);
  });
  for_each_window(other(side), cell, [&](int marks, int free_rows, Cell step) {
    total += window_value(other(side), marks, free_rows, step);
  });
  return total;
}

int DropBoard::windows_value(Side side) const {
  int total = 0;
  const auto add = [&](int marks, int free_rows, Cell step) {
    total += window_value(side, marks, free_rows, step);
  };
  for (int index = 0; index < rules_.cell_count(); ++index) {
    const Cell cell{index / rules_.cols(), index % rules_.cols()};
    const int point = point_of(cell);
    for (const Cell step : directions) {
      const int offset = offset_of(step);
      const bool starts_stretch = is_usable(side, point) && !is_usable(side, point - offset);
      if (starts_stretch) slide(cell, step, 0, reach(point, offset, side, rules_.size), add);
    }
  }
  return total;
}

}  // namespace inarow::search
