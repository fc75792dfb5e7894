// Ratings for a whole field: fitted strengths, each with the interval of its own record, rescaled.
#include <algorithm>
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
  Scatter scatter;        // around the fitted score against each opponent
  double opposition = 0;  // the sum of the opponent's fitted lead, over all games

  void add(const Tally& more, const Scatter& its_scatter, double opponent_lead) {
    for (std::size_t index = 0; index < more.pairs.size(); ++index) tally.pairs[index] += more.pairs[index];
    for (std::size_t index = 0; index < more.singles.size(); ++index)
      tally.singles[index] += more.singles[index];
    scatter.seen += its_scatter.seen;
    scatter.binomial += its_scatter.binomial;
    opposition += opponent_lead * totals_of(more).games;
  }
};

// The record's own interval has the right shape for few games and lopsided scores, but takes all opponents
// for one of known strength. So it is stretched to the variance that the fit found.
EloInterval rating_of(const Strength& strength, const Record& record) {
  const EloInterval pooled = estimate_lead(record.tally).value();
  const Totals totals = totals_of(with_one_more_draw(record.tally));
  const double score = totals.score();
  const double pooled_variance = scatter_around(score, record.tally).ratio() / (totals.points * (1 - score));
  const double stretch = std::sqrt(strength.variance * record.scatter.ratio() / pooled_variance);
  const double elo = elo_per_logit * strength.lead;
  return EloInterval{.elo = elo,
                     .low = elo + stretch * (pooled.low - pooled.elo),
                     .high = elo + stretch * (pooled.high - pooled.elo)};
}

// A Swiss pairs the lucky with the lucky, so what a rating owes to meeting harder opponents than a round
// robin would have given, or easier ones, may be luck too. That side's margin grows by as much, up to double.
EloInterval allow_for_schedule(EloInterval rating, const Record& record, std::size_t entrants) {
  const double in_round_robin = -rating.elo / static_cast<double>(entrants - 1);
  const double harder_by = elo_per_logit * record.opposition / totals_of(record.tally).games - in_round_robin;
  rating.low -= std::clamp(harder_by, 0.0, rating.elo - rating.low);
  rating.high += std::clamp(-harder_by, 0.0, rating.high - rating.elo);
  return rating;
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
    const double lead = strengths[*places[entrant]].lead;
    const double opponent_lead = strengths[*places[opponent]].lead;
    const Scatter scatter = scatter_around(score_of_lead(lead - opponent_lead), tally);
    records[entrant].add(tally, scatter, opponent_lead);
    records[opponent].add(for_opponent(tally), scatter, lead);
  }
  for (std::size_t entrant = 0; entrant < entrants; ++entrant) {
    if (!places[entrant]) continue;
    const Record& record = records[entrant];
    ratings[entrant] = allow_for_schedule(rating_of(strengths[*places[entrant]], record), record, placed);
  }
  return ratings;
}

}  // namespace inarow
