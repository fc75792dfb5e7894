// How well a supposed lead explains a tally: the one measure behind both the interval and the SPRT.
#pragma once

#include "server/play/statistics/tally.hpp"

namespace inarow {

// A function's value at a point, and its derivative there.
struct Tangent {
  double value = 0;
  double slope = 0;
};

// The log of how much likelier the tally is under its own frequencies than under the best-fitting ones that
// give this lead. Those may include outcomes that never came up, so a uniform tally proves nothing quickly.
Tangent evidence_against(const Tally& tally, double lead);

// The lead above the tally's own at which the evidence against it reaches `evidence`.
// The tally must have won some points and dropped some.
double highest_lead_within(const Tally& tally, double evidence);

}  // namespace inarow
