// Plays out a Swiss round by chance.
#pragma once

#include <random>
#include <vector>

#include "server/play/pairing/swiss_pairing.hpp"

namespace inarow {

inline void record_round(const SwissRound& round, std::vector<SwissEntrant>& entrants, std::mt19937& random,
                         int games_per_pair = 1) {
  const int at_stake = 2 * games_per_pair;
  const auto record = [&](std::size_t entrant, std::size_t opponent, Side side, int half_points) {
    entrants[entrant].half_points += half_points;
    entrants[entrant].sides.push_back(side);
    entrants[entrant].met.push_back(opponent);
  };
  for (const auto [x, o] : round.pairs) {
    const int half_points = static_cast<int>(random() % (at_stake + 1));
    record(x, o, Side::x, half_points);
    record(o, x, Side::o, at_stake - half_points);
  }
  if (round.bye) {
    entrants[*round.bye].half_points += at_stake;
    entrants[*round.bye].had_bye = true;
  }
}

}  // namespace inarow
