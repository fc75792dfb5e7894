// The sequential probability ratio test, which ends a match as soon as its results are enough.
#pragma once

#include <cstdint>
#include <optional>

#include "server/play/statistics/tally.hpp"

namespace inarow {

enum class Hypothesis : std::uint8_t { h0, h1 };

// Tests a lead of elo0 (H0) against one of elo1 (H1).
struct Sprt {
  double elo0 = 0;
  double elo1 = 0;
  double alpha = 0.05;  // the chance of accepting H1 when H0 is true
  double beta = 0.05;   // the chance of accepting H0 when H1 is true

  // Positive when the results favour H1.
  double log_likelihood_ratio(const Tally& tally) const;
  double lower_bound() const;
  double upper_bound() const;

  // Nothing while the ratio is between the bounds.
  std::optional<Hypothesis> decide(const Tally& tally) const;
};

}  // namespace inarow
