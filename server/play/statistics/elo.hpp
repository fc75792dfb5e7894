// What results say about strength, in logistic Elo. docs/statistics.md has the method.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "server/play/statistics/tally.hpp"

namespace inarow {

// An estimate and its 95% interval, all finite.
struct EloInterval {
  double elo, low, high;
};

// How much stronger the entrant is than its opponent. Nothing without games.
std::optional<EloInterval> estimate_lead(const Tally& tally);

struct Encounter {
  std::size_t entrant, opponent;
  Tally tally;
};

// Each entrant's rating, on a scale whose average is 0, or nothing for one without games.
// Any two entrants have at most one encounter.
std::vector<std::optional<EloInterval>> estimate_ratings(std::size_t entrants,
                                                         std::span<const Encounter> encounters);

}  // namespace inarow
