#include "engine/search/shape.hpp"

#include <algorithm>
#include <array>

namespace inarow::search {
namespace {

constexpr int most_missing = 4;

// How far a window through the cell can extend this way and still make a shape.
int room(const Stone* cell, std::ptrdiff_t step, Stone own, int k) {
  int length = 0;
  for (int free = 0; length < k - 1; ++length) {
    const Stone stone = cell[(length + 1) * step];
    if (stone == Stone::none ? ++free > most_missing : stone != own) break;
  }
  return length;
}

// By the stones missing, then by the number of ways to be open.
constexpr std::array<std::array<Shape, 3>, most_missing + 1> shapes{{
    {Shape::five, Shape::five, Shape::five},
    {Shape::four, Shape::open_four, Shape::open_four},
    {Shape::three, Shape::open_three, Shape::wide_three},
    {Shape::two, Shape::open_two, Shape::wide_two},
    {Shape::one, Shape::open_one, Shape::open_one},
}};

}  // namespace

// Slides a window of k cells across the cell and keeps those that lack the fewest stones.
Shape shape_at(const Stone* cell, std::ptrdiff_t step, Side side, const Rules& rules) {
  const Stone own = stone_of(side);
  const int first = -room(cell, -step, own, rules.k);
  const int last = room(cell, step, own, rules.k);
  if (last - first + 1 < rules.k) return Shape::none;

  const auto is_gap = [&](int offset) { return offset != 0 && cell[offset * step] == Stone::none; };
  int missing = 0;
  int gap_sum = 0;  // with one stone missing, this is where
  const auto count = [&](int offset, int sign) {
    if (!is_gap(offset)) return;
    missing += sign;
    gap_sum += sign * offset;
  };
  for (int offset = first; offset < first + rules.k - 1; ++offset) count(offset, 1);

  int fewest = most_missing + 1;
  int ways = 0;
  int previous_start = 0;
  int previous_gap = 0;
  for (int start = first, end = first + rules.k - 1; end <= last; count(start, -1), ++start, ++end) {
    count(end, 1);
    const bool overline =
        rules.rule == Rule::exact && (cell[(start - 1) * step] == own || cell[(end + 1) * step] == own);
    if (overline || missing > fewest) continue;
    if (missing < fewest) {
      ways = 0;
    } else if (missing == 1 ? gap_sum != previous_gap : previous_start == start - 1 && is_gap(end)) {
      ++ways;
    }
    fewest = missing;
    previous_start = start;
    previous_gap = gap_sum;
  }
  return fewest > most_missing ? Shape::none : shapes[fewest][std::min(ways, 2)];
}

}  // namespace inarow::search
