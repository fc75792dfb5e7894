// One entrant's results against another.
#pragma once

#include <array>

namespace inarow {

// Counts, indexed by the half points that the entrant scored.
struct Tally {
  std::array<int, 5> pairs{};    // two games from one start, with the sides swapped
  std::array<int, 3> singles{};  // games that have no such partner
};

}  // namespace inarow
