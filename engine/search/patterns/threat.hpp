// What a stone on a free cell would threaten, from its shapes along all four lines.
#pragma once

#include <cstdint>

#include "engine/search/patterns/shape.hpp"

namespace inarow::search {

// In rising order of force, on which comparisons and ranges of threats rely.
enum class Threat : std::uint8_t {
  none,
  two,
  closed_three,  // or two open twos: not forcing, but may prepare a win by fours
  open_three,
  double_three,
  four,
  four_closed_three,  // so another four can follow
  four_open_three,
  open_four,  // or two fours: unstoppable
  five,
};

inline constexpr int threat_count = static_cast<int>(Threat::five) + 1;

// The threats that must be answered, from `open_three` to `open_four`.
inline constexpr Threat first_forcing_threat = Threat::open_three;
inline constexpr int forcing_threat_count =
    static_cast<int>(Threat::five) - static_cast<int>(first_forcing_threat);

// Under renju two threes win nothing for x, so that threat stands for its fouls: the certain ones, and the
// possible ones that make no four. Those that make one count as `four_open_three`. No other cell is at risk.
inline constexpr Threat foul_threat = Threat::double_three;

// Only the cell's two strongest shapes matter.
constexpr Threat threat_of(Shape best, Shape second) {
  if (best == Shape::five) return Threat::five;
  if (best == Shape::open_four || second == Shape::four) return Threat::open_four;
  if (best == Shape::four) {
    if (second >= Shape::open_three) return Threat::four_open_three;
    return second == Shape::three ? Threat::four_closed_three : Threat::four;
  }
  if (second >= Shape::open_three) return Threat::double_three;
  if (best >= Shape::open_three) return Threat::open_three;
  if (best == Shape::three || second >= Shape::open_two) return Threat::closed_three;
  return best >= Shape::two ? Threat::two : Threat::none;
}

}  // namespace inarow::search
