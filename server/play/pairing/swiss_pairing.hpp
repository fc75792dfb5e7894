// Who plays whom, and with which side, in the next round of a Swiss.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <inarow/engine/rules.hpp>

namespace inarow {

struct SwissEntrant {
  int half_points = 0;
  std::vector<Side> sides;       // the side that they began each earlier pairing with, oldest first
  std::vector<std::size_t> met;  // indexes into the same list
  bool had_bye = false;
};

struct SwissRound {
  struct Pair {
    std::size_t x, o;
  };
  std::vector<Pair> pairs;  // the leaders' first
  std::optional<std::size_t> bye;
};

// Pairs everyone, but for one bye if their number is odd. Nothing if that can't be done without a repeat or
// a second bye. The aims, each of which outranks all after it:
//   1. the later rounds can still be paired;
//   2. the bye goes to the lowest score;
//   3. nobody has one side three times running, or three times more than the other;
//   4. scores are close, by the sum of the squared gaps;
//   5. sides even out, and alternate.
std::optional<SwissRound> pair_swiss_round(std::span<const SwissEntrant> entrants, int rounds_after_this);

}  // namespace inarow
