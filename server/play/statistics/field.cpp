// Ratings for a whole field: fitted strengths, each with the interval of its own record, rescaled.
#include <cmath>

#include "server/play/statistics/elo.hpp"
#include "server/play/statistics/logistic.hpp"
#include "server/play/statistics/outcomes.hpp"
#include "server/play/statistics/strengths.hpp"

namespace inarow {
namespace {

// How far results fell from their expected scores, and how far decisive, independent games would have.
struct Scatter {
  double seen = 0;
  double binomial = 0;

  // Draws and lopsided openings make this less than 1. It starts from 1, since a few games can't tell.
  double ratio() const { return (seen + 1) / (binomial + 1); }
};

Scatter scatter_around(double score, const Tally& tally) {
  Scatter scatter;
  for_each_outcome(tally, [&](const Outcome& outcome) {
    const double surplus = outcome.surplus_over(score);
    scatter.seen += outcome.count * surplus * surplus;
    scatter.binomial += outcome.count * outcome.games * score * (1 - score);
  });
  return scatter;
}

// One entrant's results against everyone.
struct Record {
  Tally tally;
  Scatter scatter;  // around the fitted score against each opponent

  void add(const Tally& more, const Scatter& its_scatter) {
    for (std::size_t index = 0; index < more.pairs.size(); ++index) tally.pairs[index] += more.pairs[index];
    for (std::size_t index = 0; index < more.singles.size(); ++index)
      tally.singles[index] += more.singles[index];
    scatter.seen += its_scatter.seen;
    scatter.binomial += its_scatter.binomial;
  }
};

// The record's own interval has the right shape for few games and lopsided scores, but takes all opponents
// for one of known strength. So it is stretched to the variance that the fit found.
std::optional<EloInterval> rating_of(const Strength& strength, const Record& record) {
  const std::optional<EloInterval> pooled = estimate_lead(record.tally);
  if (!pooled) return std::nullopt;
  const Totals totals = totals_of(with_one_more_draw(record.tally));
  const double score = totals.score();
  const double pooled_variance = scatter_around(score, record.tally).ratio() / (totals.points * (1 - score));
  const double stretch = std::sqrt(strength.variance * record.scatter.ratio() / pooled_variance);
  const double elo = elo_per_logit * strength.lead;
  return EloInterval{.elo = elo,
                     .low = elo + stretch * (pooled->low - pooled->elo),
                     .high = elo + stretch * (pooled->high - pooled->elo)};
}

}  // namespace

std::vector<std::optional<EloInterval>> estimate_ratings(std::size_t entrants,
                                                         std::span<const Encounter> encounters) {
  // Only those with games have a place in the fit, and so in the average.
  std::vector<std::optional<std::size_t>> places(entrants);
  std::size_t placed = 0;
  const auto place_of = [&](std::size_t entrant) {
    if (!places[entrant]) places[entrant] = placed++;
    return *places[entrant];
  };
  std::vector<Meeting> meetings;
  meetings.reserve(encounters.size());
  for (const auto& [entrant, opponent, tally] : encounters) {
    const Totals totals = totals_of(tally);
    if (totals.games > 0) meetings.push_back({place_of(entrant), place_of(opponent), totals});
  }
  std::vector<std::optional<EloInterval>> ratings(entrants);
  if (meetings.empty()) return ratings;

  const std::vector<Strength> strengths = fit_strengths(placed, meetings);
  std::vector<Record> records(entrants);
  for (const auto& [entrant, opponent, tally] : encounters) {
    if (!places[entrant] || !places[opponent]) continue;
    const double lead = strengths[*places[entrant]].lead - strengths[*places[opponent]].lead;
    const Scatter scatter = scatter_around(score_of_lead(lead), tally);
    records[entrant].add(tally, scatter);
    records[opponent].add(for_opponent(tally), scatter);
  }
  for (std::size_t entrant = 0; entrant < entrants; ++entrant) {
    if (places[entrant]) ratings[entrant] = rating_of(strengths[*places[entrant]], records[entrant]);
  }
  return ratings;
}

}  // namespace inarow
