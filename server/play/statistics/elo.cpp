#include "server/play/statistics/elo.hpp"

#include "server/play/statistics/likelihood.hpp"
#include "server/play/statistics/logistic.hpp"
#include "server/play/statistics/outcomes.hpp"

namespace inarow {

std::optional<EloInterval> estimate_lead(const Tally& tally) {
  // Half the 95th percentile of chi-squared with one degree of freedom.
  constexpr double evidence_at_95 = 3.841459 / 2;
  if (totals_of(tally).games == 0) return std::nullopt;
  const Tally padded = with_one_more_draw(tally);
  return EloInterval{.elo = elo_per_logit * lead_of_score(totals_of(padded).score()),
                     .low = -elo_per_logit * highest_lead_within(for_opponent(padded), evidence_at_95),
                     .high = elo_per_logit * highest_lead_within(padded, evidence_at_95)};
}

}  // namespace inarow
