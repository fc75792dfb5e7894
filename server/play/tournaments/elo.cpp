#include "server/play/tournaments/elo.hpp"

#include <cmath>
#include <numbers>

namespace inarow {

message::EloEstimate estimate_elo(int wins, int draws, int losses) {
  constexpr double elo_per_logit = 400 / std::numbers::ln10;
  constexpr double z_95 = 1.96;
  // Half a win and half a loss more keep a perfect score, and its interval, finite.
  const double won = wins + 0.5;
  const double games = wins + draws + losses + 1.0;
  const double score = (won + draws / 2.0) / games;
  const double variance = (won + draws / 4.0) / games - score * score;
  const double logit = std::log(score / (1 - score));
  const double margin = z_95 * std::sqrt(variance / games) / (score * (1 - score));
  const auto elo = [](double value) { return static_cast<int>(std::lround(elo_per_logit * value)); };
  return {elo(logit), elo(logit - margin), elo(logit + margin)};
}

}  // namespace inarow
