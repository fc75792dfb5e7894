// What a stone on a free cell would make along one line.
#pragma once

#include <cstddef>
#include <cstdint>

#include <inarow/engine/rules.hpp>

namespace inarow::search {

enum class Stone : std::uint8_t { none, x, o, wall };

constexpr Stone stone_of(Side side) { return side == Side::x ? Stone::x : Stone::o; }

// The names are gomoku's, and for any k count back from the win: a five is k in a row, a four lacks one
// stone, a three two. An open shape can grow into an open four, which has two ways to win; a wide one
// can do so in more than one place. Proofs rely on `four` and above only, and those are exact.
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
  five,
};

inline constexpr std::size_t shape_count = static_cast<std::size_t>(Shape::five) + 1;

// `cell` points into a walled board, in which `step` leads along the line.
Shape shape_at(const Stone* cell, std::ptrdiff_t step, Side side, const Rules& rules);

}  // namespace inarow::search
