#include "engine/search/patterns/shape.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/search/patterns/foul.hpp"

namespace inarow::search {
namespace {

// A window of k cells that lacks more stones than this makes no shape.
constexpr int max_gaps = 4;

// By the gaps in the fullest window, then by the ways in which the shape is open.
constexpr int max_open_ways = 2;
constexpr std::array<std::array<Shape, max_open_ways + 1>, max_gaps + 1> shape_table{{
    {Shape::five, Shape::five, Shape::five},
    {Shape::four, Shape::open_four, Shape::open_four},
    {Shape::three, Shape::open_three, Shape::wide_three},
    {Shape::two, Shape::open_two, Shape::wide_two},
    {Shape::one, Shape::open_one, Shape::open_one},
}};

// One line as a side sees it, by offset from the cell in question. That cell counts as filled.
struct Line {
  [[nodiscard]] Stone at(int offset) const { return cell[offset * step]; }
  [[nodiscard]] bool is_own(int offset) const { return at(offset) == own; }
  [[nodiscard]] bool is_gap(int offset) const { return offset != 0 && at(offset) == Stone::none; }

  const Stone* cell;
  std::ptrdiff_t step;
  Stone own;
};

// How far a window through the cell can extend forwards (1) or backwards (-1) and still make a shape.
int extent(const Line& line, int sign, int k) {
  int length = 0;
  for (int gaps = 0; length < k - 1; ++length) {
    const Stone stone = line.at(sign * (length + 1));
    if (stone == Stone::none) ++gaps;
    if (stone == Stone::none ? gaps > max_gaps : stone != line.own) break;
  }
  return length;
}

// A stretch of a line, with its gaps counted as it moves.
struct Window {
  void add_next_cell(const Line& line) {
    ++last;
    if (!line.is_gap(last)) return;
    ++gaps;
    gap_offset_sum += last;
  }
  void drop_first_cell(const Line& line) {
    if (line.is_gap(first)) {
      --gaps;
      gap_offset_sum -= first;
    }
    ++first;
  }

  int first = 0;
  int last = 0;
  int gaps = 0;
  int gap_offset_sum = 0;  // with one gap, this is where it is
};

// Whether two equally full windows make an open shape. Fours must win on different cells. Lesser shapes
// must have the same stones in k + 1 cells whose ends are both free.
bool are_open(const Line& line, const Window& earlier, const Window& later) {
  if (later.gaps == 1) return later.gap_offset_sum != earlier.gap_offset_sum;
  return later.first == earlier.first + 1 && line.is_gap(later.last);
}

bool would_be_overline(const Line& line, const Window& window) {
  return line.is_own(window.first - 1) || line.is_own(window.last + 1);
}

int run_length(const Line& line) {
  int length = 1;
  for (const int sign : {-1, 1}) {
    for (int offset = sign; std::abs(offset) <= renju_k && line.is_own(offset); offset += sign) ++length;
  }
  return length;
}

// Slides a window of k cells across the cell. The shape is that of the windows with the fewest gaps.
Shape shape_of_windows(const Line& line, Side side, const Rules& rules) {
  const int first = -extent(line, -1, rules.k);
  const int last = extent(line, 1, rules.k);
  if (last - first + 1 < rules.k) return Shape::none;

  Window window{.first = first, .last = first - 1};
  for (int length = 1; length < rules.k; ++length) window.add_next_cell(line);

  Window fullest{.gaps = max_gaps + 1};
  int open_ways = 0;
  for (; window.last < last; window.drop_first_cell(line)) {
    window.add_next_cell(line);
    if (window.gaps > fullest.gaps) continue;
    if (!overline_wins(rules, side) && would_be_overline(line, window)) continue;
    if (window.gaps < fullest.gaps) {
      open_ways = 0;
    } else if (are_open(line, fullest, window)) {
      ++open_ways;
    }
    fullest = window;
  }
  return fullest.gaps > max_gaps ? Shape::none
                                 : shape_table[fullest.gaps][std::min(open_ways, max_open_ways)];
}

}  // namespace

Shape shape_at(const Stone* cell, std::ptrdiff_t step, Side side, const Rules& rules) {
  const Line line{cell, step, stone_of(side)};
  const Shape shape = shape_of_windows(line, side, rules);
  if (!can_foul(rules, side)) return shape;
  const int run = run_length(line);
  const bool is_two_fours = shape == Shape::open_four && run != renju_k - 1;
  return run > renju_k || is_two_fours ? Shape::foul : shape;
}

}  // namespace inarow::search
