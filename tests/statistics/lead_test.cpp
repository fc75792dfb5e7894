#include <doctest/doctest.h>

#include <cmath>

#include "server/play/statistics/elo.hpp"
#include "tests/statistics/random_tally.hpp"

namespace inarow {
namespace {

using doctest::Approx;

EloInterval lead(const Tally& tally) { return estimate_lead(tally).value(); }

double width(const Tally& tally) { return lead(tally).high - lead(tally).low; }

void check_no_lower(const Tally& better, const Tally& worse) {
  constexpr double rounding = 1e-4;
  const EloInterval above = lead(better);
  const EloInterval below = lead(worse);
  CHECK(above.elo > below.elo);
  CHECK(above.low > below.low - rounding);
  CHECK(above.high > below.high - rounding);
}

TEST_CASE("there is no lead without games") { CHECK_FALSE(estimate_lead({})); }

TEST_CASE("a score of 76% is a lead of 200") {
  CHECK(lead({.singles = {2400, 0, 7600}}).elo == Approx(200.2).epsilon(0.001));
  CHECK(lead({.pairs = {0, 0, 4800, 0, 5200}}).elo == Approx(200.2).epsilon(0.001));
  CHECK(lead({.pairs = {1200, 0, 0, 0, 0}, .singles = {0, 0, 7600}}).elo == Approx(200.2).epsilon(0.001));
}

TEST_CASE("a long match has the normal approximation's interval") {
  // A pair's score has a variance of 0.075, and at 50% a unit of score is 1600 / ln 10 Elo.
  const double margin = 1.96 * std::sqrt(0.075 / 10'000) * 1600 / std::log(10);
  const EloInterval interval = lead({.pairs = {1000, 2000, 4000, 2000, 1000}});
  CHECK(interval.low == Approx(-margin).epsilon(0.001));
  CHECK(interval.high == Approx(margin).epsilon(0.001));
}

TEST_CASE("eight straight wins show a lead, and more surely than five wins and three draws") {
  for (const Tally& wins : {Tally{.pairs = {0, 0, 0, 0, 4}}, Tally{.singles = {0, 0, 8}}}) {
    CHECK(lead(wins).low > 0);
    for (const Tally& mixed :
         {Tally{.pairs = {0, 0, 1, 1, 2}}, Tally{.pairs = {0, 0, 0, 3, 1}}, Tally{.singles = {0, 3, 5}}}) {
      CHECK(lead(wins).low > lead(mixed).low);
    }
  }
}

TEST_CASE("two pairs won show no lead yet") { CHECK(lead({.pairs = {0, 0, 0, 0, 2}}).low < 0); }

TEST_CASE("nothing but draws leaves an interval, which narrows with more of them") {
  CHECK(width({.pairs = {0, 0, 4, 0, 0}}) > 200);
  CHECK(width({.singles = {0, 8, 0}}) > 200);
  CHECK(width({.pairs = {0, 0, 100, 0, 0}}) > 10);
  CHECK(width({.pairs = {0, 0, 100, 0, 0}}) < 20);
}

TEST_CASE("pairs that the first player wins both times say more than the same games unpaired") {
  CHECK(width({.pairs = {5, 0, 90, 0, 5}}) < width({.singles = {100, 0, 100}}) / 2);
}

TEST_CASE("perfect scores are finite, and more of the same raises them") {
  for (const int count : {1, 10, 1000, 1'000'000}) {
    CHECK(lead({.pairs = {0, 0, 0, 0, count}}).high < 4000);
    CHECK(lead({.singles = {count, 0, 0}}).low > -4000);
    check_no_lower({.pairs = {0, 0, 0, 0, 2 * count}}, {.pairs = {0, 0, 0, 0, count}});
  }
}

TEST_CASE("any tally's lead is inside its interval, and no better result lowers either") {
  std::mt19937 random;
  for (int trial = 0; trial < 300; ++trial) {
    CAPTURE(trial);
    const Tally tally = random_tally(random);
    CHECK(lead(tally).low < lead(tally).elo);
    CHECK(lead(tally).elo < lead(tally).high);

    const auto check_improvements = [&](auto kind) {
      for (std::size_t half_points = 0; half_points + 1 < (tally.*kind).size(); ++half_points) {
        if ((tally.*kind)[half_points] == 0) continue;
        Tally improved = tally;
        --(improved.*kind)[half_points];
        ++(improved.*kind)[half_points + 1];
        check_no_lower(improved, tally);
      }
      Tally one_more_win = tally;
      ++(one_more_win.*kind).back();
      check_no_lower(one_more_win, tally);
    };
    check_improvements(&Tally::pairs);
    check_improvements(&Tally::singles);
  }
}

}  // namespace
}  // namespace inarow
