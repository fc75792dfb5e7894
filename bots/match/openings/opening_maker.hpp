// Makes openings for any variant: random marks, kept if the search finds the position level.
#pragma once

#include <cstdint>

#include "bots/match/openings/opening_file.hpp"

namespace inarow::match {

struct MadeOpenings {
  std::vector<Opening> openings;  // fewer than were asked for, if the board has no more
  bool level = true;              // false if no level one was found, so that these are any
};

// No two are the same position, even turned, mirrored or shifted. A seed gives the same ones on any machine.
MadeOpenings make_openings(const Rules& rules, std::size_t count, std::uint64_t seed);

}  // namespace inarow::match
