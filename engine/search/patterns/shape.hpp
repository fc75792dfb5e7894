// What a stone on a free cell would make along one line.
#pragma once

#include <cstddef>
#include <cstdint>

#include <inarow/engine/rules.hpp>

#include "engine/search/patterns/stone.hpp"

namespace inarow::search {

// A cell lies on four lines, numbered as in `inarow::directions`: its row, column and two diagonals.
inline constexpr int direction_count = 4;

// In rising order of strength. The names are gomoku's, and for any k count back from the win: a five is k in
// a row, a four lacks one stone, a three two. An open shape can grow into an open four, which has two ways to
// win; a wide one can do so in more than one place.
// Proofs rely on `four` and above only, and those are exact.
enum class Shape : std::uint8_t {
  none,
  one,
  open_one,
  two,
  open_two,
  wide_two,
  three,
  open_three,
  wide_three,
  four,
  open_four,
  foul,  // only x's, under renju: an overline, or two fours in the one line
  five,
};

inline constexpr int shape_count = static_cast<int>(Shape::five) + 1;

// `cell` points into a board with a wall around it, in which `step` leads along the line.
Shape shape_at(const Stone* cell, std::ptrdiff_t step, Side side, const Rules& rules);

constexpr bool overline_wins(const Rules& rules, Side side) { return rules.wins(rules.k + 1, side); }

// How far along a line a stone can change a shape. Where an overline may not win, the cell beyond a window
// counts too.
constexpr int shape_radius(const Rules& rules) {
  return rules.rule == Rule::freestyle ? rules.k - 1 : rules.k;
}

}  // namespace inarow::search
