// Tallies of every shape for property tests: short and long, with most outcomes or few.
#pragma once

#include <random>

#include "server/play/statistics/tally.hpp"

namespace inarow {

// Has at least one game.
inline Tally random_tally(std::mt19937& random) {
  constexpr unsigned sizes[] = {2, 5, 50, 100'000};
  const unsigned size = sizes[random() % 4];
  const auto random_count = [&] { return random() % 2 == 0 ? 0 : static_cast<int>(random() % size); };
  Tally tally;
  for (int& count : tally.pairs) count = random_count();
  for (int& count : tally.singles) count = random_count();
  ++(random() % 2 == 0 ? tally.pairs[random() % 5] : tally.singles[random() % 3]);
  return tally;
}

}  // namespace inarow
