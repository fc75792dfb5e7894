#include <doctest/doctest.h>

#include <cmath>
#include <vector>

#include "server/play/statistics/elo.hpp"
#include "tests/statistics/random_tally.hpp"

namespace inarow {
namespace {

using doctest::Approx;

constexpr Tally one_win{.singles = {0, 0, 1}};
constexpr Tally ahead_by_200{.singles = {2402, 0, 7598}};

std::vector<EloInterval> ratings_of(std::size_t entrants, const std::vector<Encounter>& encounters) {
  std::vector<EloInterval> ratings;
  for (const auto& rating : estimate_ratings(entrants, encounters)) ratings.push_back(rating.value());
  return ratings;
}

double chance_at(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

TEST_CASE("entrants without games have no rating, and no part in the average") {
  CHECK(estimate_ratings(0, {}).empty());
  CHECK_FALSE(estimate_ratings(1, {}).at(0));
  const auto ratings = estimate_ratings(4, std::vector<Encounter>{{0, 1, {}}, {3, 1, ahead_by_200}});
  CHECK_FALSE(ratings[0]);
  CHECK_FALSE(ratings[2]);
  CHECK(ratings[3].value().elo == Approx(100).epsilon(0.001));
  CHECK(ratings[1].value().elo == Approx(-100).epsilon(0.001));
}

TEST_CASE("two entrants each get half of the lead and of its interval") {
  std::mt19937 random;
  for (int trial = 0; trial < 200; ++trial) {
    CAPTURE(trial);
    const Tally tally = random_tally(random);
    const EloInterval lead = estimate_lead(tally).value();
    const auto ratings = ratings_of(2, {{1, 0, tally}});
    CHECK(ratings[1].elo == Approx(lead.elo / 2));
    CHECK(ratings[1].low == Approx(lead.low / 2));
    CHECK(ratings[1].high == Approx(lead.high / 2));
    CHECK(ratings[0].elo == Approx(-lead.elo / 2));
    CHECK(ratings[0].low == Approx(-lead.high / 2));
    CHECK(ratings[0].high == Approx(-lead.low / 2));
  }
}

TEST_CASE("equal scores against unequal opponents give unequal ratings") {
  const auto ratings = ratings_of(4, {{0, 1, ahead_by_200}, {1, 2, ahead_by_200}, {2, 3, ahead_by_200}});
  CHECK(ratings[0].elo == Approx(300).epsilon(0.002));
  CHECK(ratings[1].elo == Approx(100).epsilon(0.002));
  CHECK(ratings[2].elo == Approx(-100).epsilon(0.002));
  CHECK(ratings[3].elo == Approx(-300).epsilon(0.002));
}

TEST_CASE("groups that never met keep their own gaps, and unsure ratings however much they play") {
  const auto ratings = ratings_of(4, {{0, 1, ahead_by_200}, {2, 3, {.singles = {5000, 0, 5000}}}});
  CHECK(ratings[0].elo - ratings[1].elo == Approx(200).epsilon(0.002));
  CHECK(ratings[2].elo == Approx(ratings[3].elo));
  for (const EloInterval& rating : ratings) CHECK(rating.high - rating.low > 400);
}

TEST_CASE("128 entrants who each beat all below them are rated in that order") {
  std::vector<Encounter> encounters;
  for (std::size_t entrant = 0; entrant < 128; ++entrant) {
    for (std::size_t below = 0; below < entrant; ++below) encounters.push_back({entrant, below, one_win});
  }
  const auto ratings = ratings_of(128, encounters);
  for (std::size_t entrant = 1; entrant < 128; ++entrant)
    CHECK(ratings[entrant].elo > ratings[entrant - 1].elo);
  CHECK(ratings.back().low > 0);
  CHECK(std::isfinite(ratings.back().high));
}

TEST_CASE("in any field the ratings average 0, and expect each entrant to score what it did") {
  std::mt19937 random;
  for (int trial = 0; trial < 200; ++trial) {
    CAPTURE(trial);
    const std::size_t entrants = 2 * (2 + random() % 5);
    const auto sparseness = 1 + random() % 8;
    std::vector<Encounter> encounters;
    for (std::size_t entrant = 0; entrant < entrants; ++entrant) {
      for (std::size_t opponent = 0; opponent < entrant; ++opponent) {
        if (entrant / 2 != opponent / 2 && random() % sparseness != 0) continue;
        const int games = 1 + static_cast<int>(random() % (trial % 2 == 0 ? 3 : 1000));
        const int wins = random() % 2 == 0 ? games : static_cast<int>(random() % games);
        encounters.push_back({entrant, opponent, {.singles = {games - wins, 0, wins}}});
      }
    }
    const auto ratings = ratings_of(entrants, encounters);

    std::vector<double> surplus(entrants);
    for (const auto& [entrant, opponent, tally] : encounters) {
      const double chance = chance_at(ratings[entrant].elo - ratings[opponent].elo);
      const double more = tally.singles[2] * (1 - chance) - tally.singles[0] * chance;
      surplus[entrant] += more;
      surplus[opponent] -= more;
    }
    double sum = 0;
    for (std::size_t entrant = 0; entrant < entrants; ++entrant) {
      const auto [elo, low, high] = ratings[entrant];
      for (const EloInterval& opponent : ratings) {
        surplus[entrant] += (0.5 - chance_at(elo - opponent.elo)) / static_cast<double>(entrants - 1);
      }
      CHECK(std::abs(surplus[entrant]) < 0.01);
      CHECK(low < elo);
      CHECK(elo < high);
      CHECK(std::isfinite(high - low));
      sum += elo;
    }
    CHECK(sum == Approx(0));
  }
}

}  // namespace
}  // namespace inarow
