#include "server/play/statistics/likelihood.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "server/play/statistics/logistic.hpp"
#include "server/play/statistics/outcomes.hpp"

namespace inarow {
namespace {

// About 5,000 Elo. Not much further, a score rounds to 1.
constexpr double largest_lead = 30;

// Where a rising function crosses 0, or the end of (low, high) that comes closest. The ends may be poles,
// and are never evaluated.
template <class Function>
double find_crossing(Function tangent_at, double low, double guess, double high) {
  constexpr int most_steps = 100;
  constexpr double tolerance = 1e-9;
  for (int step = 0; step < most_steps; ++step) {
    const Tangent tangent = tangent_at(guess);
    (tangent.value < 0 ? low : high) = guess;
    const double newton = guess - tangent.value / tangent.slope;
    if (std::abs(newton - guess) < tolerance || high - low < tolerance) break;
    guess = newton > low && newton < high ? newton : std::midpoint(low, high);
  }
  return guess;
}

// The best-fitting frequencies with a given score are the tally's own, each divided by
// 1 + tilt * surplus, where the tilt is the Lagrange multiplier of that score.
double best_tilt(const Tally& tally, double score) {
  const auto shortfall_at = [&](double tilt) {
    Tangent shortfall;
    for_each_outcome(tally, [&](const Outcome& outcome) {
      const double surplus = outcome.surplus_over(score);
      const double tilted = surplus / (1 + tilt * surplus);
      shortfall.value -= outcome.count * tilted;
      shortfall.slope += outcome.count * tilted * tilted;
    });
    return shortfall;
  };
  const double shortfall = shortfall_at(0).value;
  if (shortfall == 0) return 0;

  // The divisor must stay positive for a pair won or lost outright. Where the tilt reaches that limit,
  // the fit makes up the score with such pairs, though none came up.
  constexpr double just_inside = 1 - 1e-12;
  const double limit = just_inside / (2 * (shortfall < 0 ? score : score - 1));
  if (shortfall_at(limit).value * shortfall >= 0) return limit;
  return find_crossing(shortfall_at, std::min(limit, 0.0), 0, std::max(limit, 0.0));
}

}  // namespace

Tangent evidence_against(const Tally& tally, double lead) {
  const double score = score_of_lead(std::clamp(lead, -largest_lead, largest_lead));
  const double tilt = best_tilt(tally, score);
  Tangent evidence;
  for_each_outcome(tally, [&](const Outcome& outcome) {
    const double divisor = 1 + tilt * outcome.surplus_over(score);
    evidence.value += outcome.count * std::log(divisor);
    // Pairs that never came up add their share of the games: the part of each count that the fit gives up.
    const double fitted = outcome.count / divisor;
    const double games = fitted * outcome.games + (outcome.count - fitted) * 2;
    evidence.slope -= tilt * games * score * (1 - score);
  });
  return evidence;
}

double highest_lead_within(const Tally& tally, double evidence) {
  const Totals totals = totals_of(tally);
  const double own_lead = lead_of_score(totals.score());
  const double binomial_margin = std::sqrt(2 * evidence / (totals.points * (1 - totals.score())));
  const auto excess_at = [&](double lead) {
    const Tangent against = evidence_against(tally, lead);
    return Tangent{against.value - evidence, against.slope};
  };
  return find_crossing(excess_at, own_lead, own_lead + binomial_margin, largest_lead);
}

}  // namespace inarow
