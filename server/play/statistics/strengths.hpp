// The Bradley-Terry fit: the strengths at which every entrant is expected to score what it did.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "server/play/statistics/outcomes.hpp"

namespace inarow {

struct Meeting {
  std::size_t entrant, opponent;
  Totals totals;  // the entrant's
};

struct Strength {
  double lead;      // over the average, in logits
  double variance;  // of that lead, if all games were decisive and independent
};

// Every entrant is also given one draw, shared among all the others. That keeps perfect scores finite, and
// joins groups that never met. Needs two entrants or more.
std::vector<Strength> fit_strengths(std::size_t entrants, std::span<const Meeting> meetings);

}  // namespace inarow
