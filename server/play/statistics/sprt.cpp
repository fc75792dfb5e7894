#include "server/play/statistics/sprt.hpp"

#include <cmath>

#include "server/play/statistics/likelihood.hpp"
#include "server/play/statistics/logistic.hpp"

namespace inarow {

double Sprt::log_likelihood_ratio(const Tally& tally) const {
  return evidence_against(tally, elo0 / elo_per_logit).value -
         evidence_against(tally, elo1 / elo_per_logit).value;
}

double Sprt::lower_bound() const { return std::log(beta / (1 - alpha)); }

double Sprt::upper_bound() const { return std::log((1 - beta) / alpha); }

std::optional<Hypothesis> Sprt::decide(const Tally& tally) const {
  const double ratio = log_likelihood_ratio(tally);
  if (ratio >= upper_bound()) return Hypothesis::h1;
  if (ratio <= lower_bound()) return Hypothesis::h0;
  return std::nullopt;
}

}  // namespace inarow
