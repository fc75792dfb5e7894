#include "server/play/statistics/strengths.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "server/play/statistics/cholesky.hpp"
#include "server/play/statistics/logistic.hpp"

namespace inarow {
namespace {

// All that the fit needs to know of the results, with the shared draws in it.
struct Crosstable {
  LowerTriangle games;
  std::vector<Totals> totals;
};

Crosstable crosstable_of(std::size_t entrants, std::span<const Meeting> meetings) {
  Crosstable table{.totals = std::vector(entrants, Totals{.games = 1, .points = 0.5})};
  for (std::size_t row = 0; row < entrants; ++row) {
    table.games.emplace_back(row + 1, 1 / static_cast<double>(entrants - 1));
  }
  for (const auto& [entrant, opponent, totals] : meetings) {
    table.games[std::max(entrant, opponent)][std::min(entrant, opponent)] += totals.games;
    table.totals[entrant].games += totals.games;
    table.totals[entrant].points += totals.points;
    table.totals[opponent].games += totals.games;
    table.totals[opponent].points += totals.games - totals.points;
  }
  return table;
}

// Each entrant's lead if its opponents were all alike.
std::vector<double> first_guess(const Crosstable& table) {
  const auto entrants = static_cast<double>(table.totals.size());
  std::vector<double> leads;
  for (const Totals& totals : table.totals) {
    leads.push_back(lead_of_score(totals.score()) * (entrants - 1) / entrants);
  }
  return leads;
}

// The log-likelihood's gradient, and its Hessian negated.
struct Derivatives {
  std::vector<double> surplus;
  LowerTriangle information;
};

// Results say nothing of the average strength. Adding 1 to every cell of the information holds that still,
// and adds 1 / entrants² to every cell of its inverse.
Derivatives derivatives_at(const std::vector<double>& leads, const Crosstable& table) {
  std::vector<double> odds;
  std::vector<double> surplus;
  LowerTriangle information;
  for (std::size_t row = 0; row < leads.size(); ++row) {
    odds.push_back(std::exp(leads[row]));
    surplus.push_back(table.totals[row].points);
    information.emplace_back(row + 1, 1.0);
    for (std::size_t column = 0; column < row; ++column) {
      const double games = table.games[row][column];
      const double score = odds[row] / (odds[row] + odds[column]);
      const double variance = games * score * (1 - score);
      surplus[row] -= games * score;
      surplus[column] -= games * (1 - score);
      information[row][column] -= variance;
      information[row][row] += variance;
      information[column][column] += variance;
    }
  }
  return {std::move(surplus), std::move(information)};
}

std::vector<Strength> centred(const std::vector<double>& leads, const Cholesky& information) {
  const auto entrants = static_cast<double>(leads.size());
  const double average = std::reduce(leads.begin(), leads.end()) / entrants;
  const std::vector<double> variances = information.diagonal_of_inverse();
  std::vector<Strength> strengths;
  for (std::size_t index = 0; index < leads.size(); ++index) {
    strengths.push_back({leads[index] - average, variances[index] - 1 / (entrants * entrants)});
  }
  return strengths;
}

}  // namespace

std::vector<Strength> fit_strengths(std::size_t entrants, std::span<const Meeting> meetings) {
  constexpr int most_steps = 50;
  // Newton's method squares the error, so a step this short leaves under a hundredth of an Elo.
  constexpr double last_step = 0.005;

  const Crosstable table = crosstable_of(entrants, meetings);
  std::vector<double> leads = first_guess(table);
  Derivatives derivatives = derivatives_at(leads, table);
  for (int steps = 1;; ++steps) {
    const Cholesky information(std::move(derivatives.information));
    const std::vector<double> step = information.solve(derivatives.surplus);
    const auto [least, most] = std::ranges::minmax(step);
    const double length = most - least;
    const auto advance = [&](double share) {
      for (std::size_t index = 0; index < entrants; ++index) leads[index] += share * step[index];
    };
    advance(1);
    if (length <= last_step || steps == most_steps) return centred(leads, information);

    derivatives = derivatives_at(leads, table);
    const bool short_of_peak =
        std::inner_product(step.begin(), step.end(), derivatives.surplus.begin(), 0.0) >= 0;
    if (length > 1 && !short_of_peak) {
      // On a logistic curve, this share of a step always gains, as does all of a step no longer than 1.
      advance(std::log1p(length) / length - 1);
      derivatives = derivatives_at(leads, table);
    }
  }
}

}  // namespace inarow
