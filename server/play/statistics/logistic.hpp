// The curve that joins a lead to an expected score. Leads are in logits until they are shown as Elo.
#pragma once

#include <cmath>
#include <numbers>

namespace inarow {

constexpr double elo_per_logit = 400 / std::numbers::ln10;

inline double score_of_lead(double lead) { return 1 / (1 + std::exp(-lead)); }

inline double lead_of_score(double score) { return std::log(score / (1 - score)); }

}  // namespace inarow
