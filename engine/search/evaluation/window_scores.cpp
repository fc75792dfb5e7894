#include "engine/search/evaluation/window_scores.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include <inarow/engine/run_counter.hpp>

#include "engine/search/hashing/splitmix.hpp"
#include "engine/search/patterns/foul.hpp"
#include "engine/search/patterns/shape.hpp"

namespace inarow::search {
namespace {

constexpr int max_scored_size = 100;

// Building one's own windows counts for a little more than blocking the opponent's.
constexpr std::int64_t attack_weight = 5;
constexpr std::int64_t defence_weight = 4;
// A score is multiplied by the base plus a random number below the range: up to a quarter more.
constexpr std::int64_t noise_base = 64;
constexpr std::uint64_t noise_range = 16;
// For each half cell from the centre. It is small enough to count only where little else does.
constexpr std::int64_t off_centre_penalty = 256;

// Grows with the square of the stones, and fourfold more with each one from four short of a win.
std::int32_t window_score(int stones, int k) {
  constexpr int max_urgent_gaps = 4;
  const int urgency = std::max(0, max_urgent_gaps + 1 - (k - stones));
  return (1 + stones) * (1 + stones) << (2 * urgency);
}

int cells_to_edge(Cell start, Cell step, const Rules& rules) {
  const int rows_left = step.row == 0 ? rules.cols() : rules.rows() - start.row;
  if (step.col == 0) return rows_left;
  return std::min(rows_left, step.col > 0 ? rules.cols() - start.col : start.col + 1);
}

}  // namespace

WindowScores::WindowScores(const Rules& rules, std::span<const Cell> moves) : rules_(rules) {
  if (rules.size > max_scored_size) throw std::out_of_range("the search takes boards of up to 100×100");
  stones_.resize(rules.cell_count());
  for (const Cell cell : moves) {
    stones_[rules.index(cell)] = stone_of(turn_);
    turn_ = other(turn_);
  }
  for (const Side side : both_sides) scan_board(side);
}

// Every line starts on the top edge or on a side edge. A diagonal from a top corner is scanned only once.
void WindowScores::scan_board(Side side) {
  sides_[index_of(side)].by_cell.resize(stones_.size());
  for (const Cell step : directions) {
    const int side_edge = step.col > 0 ? 0 : rules_.cols() - 1;
    for (int col = 0; step.row != 0 && col < rules_.cols(); ++col) scan_line({0, col}, step, side);
    for (int row = step.row; step.col != 0 && row < rules_.rows(); ++row)
      scan_line({row, side_edge}, step, side);
  }
}

// Slides a window along the line. A live one adds its score to k cells at once, in a difference array.
void WindowScores::scan_line(Cell start, Cell step, Side side) {
  const int k = rules_.k;
  const int length = cells_to_edge(start, step, rules_);
  if (length < k) return;
  const auto cell_at = [&](int i) { return Cell{start.row + i * step.row, start.col + i * step.col}; };
  const auto stone_at = [&](int i) { return stones_[rules_.index(cell_at(i))]; };
  const auto is_own = [&](int i) { return i >= 0 && i < length && stone_at(i) == stone_of(side); };
  const bool exact = !overline_wins(rules_, side);
  SideScores& scores = sides_[index_of(side)];

  std::array<std::int32_t, max_scored_size + 1> differences{};
  int own_stones = 0;
  int latest_blocked = -1;  // at first the edge, so a window that overhangs it is not live
  int latest_free = -1;
  for (int first = 1 - k, last = 0; last < length; ++first, ++last) {
    own_stones += static_cast<int>(is_own(last)) - static_cast<int>(is_own(first - 1));
    if (stone_at(last) == Stone::none) latest_free = last;
    if (stone_at(last) == stone_of(other(side))) latest_blocked = last;
    if (first <= latest_blocked) continue;
    const bool would_be_overline = exact && (is_own(first - 1) || is_own(last + 1));
    if (would_be_overline) continue;

    scores.has_live_window = true;
    if (own_stones == k - 1) scores.win_in_one = cell_at(latest_free);
    differences[first] += window_score(own_stones, k);
    differences[last + 1] -= window_score(own_stones, k);
  }

  std::int32_t running_sum = 0;
  for (int i = 0; i < length; ++i) {
    running_sum += differences[i];
    scores.by_cell[rules_.index(cell_at(i))] += running_sum;
  }
}

bool WindowScores::is_forbidden(Cell cell) const {
  const auto stone_at = [this](Cell seen) {
    return rules_.contains(seen) ? stones_[rules_.index(seen)] : Stone::wall;
  };
  return can_foul(rules_, turn_) && is_foul(cell, stone_at);
}

std::int64_t WindowScores::move_score(Cell cell, std::uint64_t seed) const {
  const std::int64_t index = rules_.index(cell);
  const std::int64_t score =
      attack_weight * of(turn_).by_cell[index] + defence_weight * of(other(turn_)).by_cell[index];
  const auto noise = static_cast<std::int64_t>(splitmix(splitmix(seed) + index) % noise_range);
  const int off_centre =
      std::abs(2 * cell.row + 1 - rules_.rows()) + std::abs(2 * cell.col + 1 - rules_.cols());
  return score * (noise_base + noise) - off_centre_penalty * off_centre;
}

std::vector<Cell> WindowScores::best_cells(std::size_t max_count, std::uint64_t seed) const {
  std::vector<std::pair<std::int64_t, Cell>> ranked;
  ranked.reserve(stones_.size());
  for (int row = 0; row < rules_.rows(); ++row) {
    for (int col = 0; col < rules_.cols(); ++col) {
      const Cell cell{row, col};
      if (stones_[rules_.index(cell)] == Stone::none) ranked.emplace_back(move_score(cell, seed), cell);
    }
  }
  // The referee is slow, so it sees only the best cells, in batches that double until enough are legal.
  std::vector<Cell> cells;
  auto next = ranked.begin();
  for (std::size_t batch = max_count; cells.size() < max_count && next != ranked.end(); batch *= 2) {
    const auto end = next + std::min(static_cast<std::ptrdiff_t>(batch), ranked.end() - next);
    std::partial_sort(next, end, ranked.end(),
                      [](const auto& a, const auto& b) { return a.first > b.first; });
    for (; next != end && cells.size() < max_count; ++next) {
      if (!is_forbidden(next->second)) cells.push_back(next->second);
    }
  }
  return cells;
}

Cell WindowScores::best_among(std::span<const Cell> cells, std::uint64_t seed) const {
  return *std::ranges::max_element(cells, {}, [&](Cell cell) { return move_score(cell, seed); });
}

}  // namespace inarow::search
