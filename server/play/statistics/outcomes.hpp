// A tally read as a list of outcomes, so that pairs and single games go into the same sums.
#pragma once

#include <algorithm>

#include "server/play/statistics/tally.hpp"

namespace inarow {

struct Outcome {
  double count;  // how often it came up
  double games;
  double points;

  double surplus_over(double score) const { return points - games * score; }
};

// Calls `visit` with each outcome that came up.
template <class Visit>
void for_each_outcome(const Tally& tally, Visit visit) {
  const auto visit_all = [&](const auto& counts, double games) {
    double points = 0;
    for (const int count : counts) {
      if (count > 0) visit(Outcome{static_cast<double>(count), games, points});
      points += 0.5;
    }
  };
  visit_all(tally.pairs, 2);
  visit_all(tally.singles, 1);
}

struct Totals {
  double games = 0;
  double points = 0;

  double score() const { return points / games; }
};

inline Totals totals_of(const Tally& tally) {
  Totals totals;
  for_each_outcome(tally, [&](const Outcome& outcome) {
    totals.games += outcome.count * outcome.games;
    totals.points += outcome.count * outcome.points;
  });
  return totals;
}

inline Tally for_opponent(Tally tally) {
  std::ranges::reverse(tally.pairs);
  std::ranges::reverse(tally.singles);
  return tally;
}

// Estimates count this draw, which keeps a perfect score finite.
inline Tally with_one_more_draw(Tally tally) {
  ++tally.singles[1];
  return tally;
}

}  // namespace inarow
