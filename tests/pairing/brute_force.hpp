// Judges Swiss rounds by trying every one, for fields small enough to allow that.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "server/play/pairing/swiss_pairing.hpp"

namespace inarow {

using Entrants = std::vector<SwissEntrant>;

// How far a round falls short of each aim, the most important first.
struct Shortfall {
  int bye_half_points = 0;
  int side_breaches = 0;
  std::int64_t squared_gaps = 0;

  auto operator<=>(const Shortfall&) const = default;
};

Shortfall shortfall_of(const SwissRound& round, const Entrants& entrants);

// Every round without a repeat or a second bye, each with its best choice of sides.
std::vector<SwissRound> all_rounds(const Entrants& entrants);

bool can_play(const Entrants& entrants, int rounds);

}  // namespace inarow
