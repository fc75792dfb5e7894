#include "engine/search/survey.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include <inarow/engine/run_counter.hpp>

#include "engine/search/position_table.hpp"

namespace inarow::search {
namespace {

constexpr int largest_board = 100;

// Grows with the stones in a window, and steeply over the last four.
std::int32_t window_worth(int stones, int k) {
  return (1 + stones) * (1 + stones) << (2 * std::max(0, 5 - (k - stones)));
}

// How many cells there are from `start` to the edge.
int length_from(Cell start, Cell step, int size) {
  const int down = step.row == 0 ? size : size - start.row;
  if (step.col == 0) return down;
  return std::min(down, step.col > 0 ? size - start.col : start.col + 1);
}

}  // namespace

Survey::Survey(const Rules& rules, std::span<const Cell> moves)
    : rules_(rules), turn_(Side::x), stones_(static_cast<std::size_t>(rules.size) * rules.size) {
  if (rules.size > largest_board) throw std::out_of_range("the search takes boards of up to 100×100");
  for (const Cell cell : moves) {
    stones_[rules.index(cell)] = stone_of(turn_);
    turn_ = other(turn_);
  }
  for (const Side side : {Side::x, Side::o}) {
    views_[static_cast<std::size_t>(side)].worth.resize(stones_.size());
    for (const Cell step : directions) {
      for (int i = 0; i < rules.size; ++i) {
        if (step.row != 0) scan_line({0, i}, step, side);
        if (step.col != 0 && i >= step.row) scan_line({i, step.col > 0 ? 0 : rules.size - 1}, step, side);
      }
    }
  }
}

void Survey::scan_line(Cell start, Cell step, Side side) {
  const int k = rules_.k;
  const int length = length_from(start, step, rules_.size);
  if (length < k) return;
  const auto cell_at = [&](int i) { return Cell{start.row + i * step.row, start.col + i * step.col}; };
  const auto stone_at = [&](int i) { return stones_[rules_.index(cell_at(i))]; };
  const auto is_own = [&](int i) { return i >= 0 && i < length && stone_at(i) == stone_of(side); };
  View& found = views_[static_cast<std::size_t>(side)];

  std::array<std::int32_t, largest_board + 1> rises{};  // the change in worth from one cell to the next
  int own = 0;
  int last_blocked = -1;
  int last_free = -1;
  for (int end = 0, first = 1 - k; end < length; ++end, ++first) {
    own += static_cast<int>(is_own(end)) - static_cast<int>(is_own(first - 1));
    if (stone_at(end) == Stone::none) last_free = end;
    if (stone_at(end) == stone_of(other(side))) last_blocked = end;
    if (first <= last_blocked || (rules_.rule == Rule::exact && (is_own(first - 1) || is_own(end + 1))))
      continue;
    found.has_room = true;
    if (own == k - 1) found.win = cell_at(last_free);
    rises[first] += window_worth(own, k);
    rises[end + 1] -= window_worth(own, k);
  }
  std::int32_t worth = 0;
  for (int i = 0; i < length; ++i) {
    worth += rises[i];
    found.worth[rules_.index(cell_at(i))] += worth;
  }
}

std::int64_t Survey::worth(Cell cell, std::uint64_t seed) const {
  const std::int64_t index = rules_.index(cell);
  const std::int64_t plain =
      5 * std::int64_t{view(turn_).worth[index]} + 4 * std::int64_t{view(other(turn_)).worth[index]};
  // Up to a quarter more by chance, and a pull to the centre that counts only where little else does.
  const auto blur = static_cast<std::int64_t>(scramble(scramble(seed) + index) % 16);
  const int off_centre = std::abs(2 * cell.row + 1 - rules_.size) + std::abs(2 * cell.col + 1 - rules_.size);
  return plain * (64 + blur) - std::int64_t{off_centre} * 256;
}

std::vector<Cell> Survey::best_cells(std::size_t most, std::uint64_t seed) const {
  std::vector<std::pair<std::int64_t, Cell>> ranked;
  ranked.reserve(stones_.size());
  for (int row = 0; row < rules_.size; ++row) {
    for (int col = 0; col < rules_.size; ++col) {
      const Cell cell{row, col};
      if (stones_[rules_.index(cell)] == Stone::none) ranked.emplace_back(worth(cell, seed), cell);
    }
  }
  const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(most, ranked.size()));
  std::partial_sort(ranked.begin(), end, ranked.end(),
                    [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<Cell> cells;
  for (auto entry = ranked.begin(); entry != end; ++entry) cells.push_back(entry->second);
  return cells;
}

Cell Survey::best_of(std::span<const Cell> cells, std::uint64_t seed) const {
  return *std::ranges::max_element(cells, {}, [&](Cell cell) { return worth(cell, seed); });
}

}  // namespace inarow::search
