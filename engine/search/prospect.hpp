// What a stone on a free cell would achieve, from its shapes along the four lines.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/search/shape.hpp"

namespace inarow::search {

// In rising order of force.
enum class Threat : std::uint8_t {
  none,
  two,
  build,  // a closed three or two open twos: not forcing, but may prepare a win by fours
  three,  // an open three
  double_three,
  four,
  linked_four,  // a four that also makes a closed three, so another four can follow
  four_three,
  open_four,  // or two fours: unstoppable
  five,
};

inline constexpr std::size_t threat_count = static_cast<std::size_t>(Threat::five) + 1;

// From `three` to `open_four`.
inline constexpr int forcing_count = static_cast<int>(Threat::five) - static_cast<int>(Threat::three);

struct Prospect {
  std::int16_t moving = 0;   // the cell's worth to its side when that side is to move
  std::int16_t waiting = 0;  // and when it is not
  std::int8_t attack = 0;    // how promising it is to play here
  std::int8_t defence = 0;   // and for the opponent to
  Threat threat = Threat::none;
};

// A cell's four shapes, as the digits of a number in base `shape_count`.
using ShapeCode = std::uint16_t;
inline constexpr std::array<int, 4> shape_digit{1, shape_count, shape_count* shape_count,
                                                shape_count* shape_count* shape_count};

namespace weights {

// Weights are this many times finer than the scores that they add up to.
inline constexpr int fineness = 8;

// A cell scores the sum over its six pairs of lines. Rows are the better shape, columns the other.
using ByPair = std::array<std::array<std::int16_t, shape_count - 1>, shape_count - 1>;

// The position scores once for each pair of forcing threats on offer, and on the diagonal for each alone.
// The mover's threats come first, then the waiter's.
using ByThreats = std::array<std::array<std::int16_t, 2 * forcing_count>, 2 * forcing_count>;

// A move's promise by its larger and smaller distance from an earlier move, in rows and columns.
inline constexpr int farthest = 5;
using ByDistance = std::array<std::array<std::int16_t, farthest + 1>, farthest + 1>;

}  // namespace weights

// Indexed by ShapeCode. Built on first use.
std::span<const Prospect> prospects();

// The worth to the mover of each set of forcing threats, indexed by `Board::threats_on_offer`.
std::span<const std::int16_t> threat_worths();

}  // namespace inarow::search
