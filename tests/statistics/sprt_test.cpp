#include "server/play/statistics/sprt.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "tests/statistics/random_tally.hpp"

namespace inarow {
namespace {

using doctest::Approx;

TEST_CASE("the bounds are Wald's") {
  const Sprt sprt{.elo0 = 0, .elo1 = 5, .alpha = 0.05, .beta = 0.1};
  CHECK(sprt.lower_bound() == Approx(-2.251292));
  CHECK(sprt.upper_bound() == Approx(2.890372));
}

TEST_CASE("no games favour neither hypothesis") {
  CHECK(Sprt{0, 10}.log_likelihood_ratio({}) == 0);
  CHECK_FALSE(Sprt{0, 10}.decide({}));
}

TEST_CASE("with pairs only won or lost outright, the ratio is the binomial one") {
  const double score = 1 / (1 + std::pow(10, -50.0 / 400));
  CHECK(Sprt{0, 50}.log_likelihood_ratio({.pairs = {40, 0, 0, 0, 60}}) ==
        Approx(60 * std::log(score / 0.5) + 40 * std::log((1 - score) / 0.5)));
}

TEST_CASE("in a long match the ratio is the normal approximation's") {
  // 10,000 pairs score 50.5%, with a variance of 0.075.
  const double score = 1 / (1 + std::pow(10, -2.0 / 400));
  CHECK(Sprt{0, 2}.log_likelihood_ratio({.pairs = {1000, 1900, 4000, 2100, 1000}}) ==
        Approx(10'000 * (score - 0.5) * (2 * 0.505 - 0.5 - score) / (2 * 0.075)).epsilon(0.01));
}

TEST_CASE("a run of one result decides nothing at first, and the right thing in the end") {
  const Sprt sprt{0, 50};
  for (std::size_t half_points = 0; half_points <= 4; ++half_points) {
    CAPTURE(half_points);
    Tally tally;
    int& run = tally.pairs[half_points];
    while (!sprt.decide(tally) && run < 100) ++run;
    CHECK(run >= 15);
    CHECK(run <= 25);
    CHECK(sprt.decide(tally) == (half_points > 2 ? Hypothesis::h1 : Hypothesis::h0));
  }
}

TEST_CASE("single games count too") {
  CHECK(Sprt{0, 50}.decide({.singles = {0, 0, 50}}) == Hypothesis::h1);
  CHECK(Sprt{0, 50}.decide({.singles = {0, 50, 0}}) == Hypothesis::h0);
}

TEST_CASE("the ratio is finite for any tally and bounds") {
  std::mt19937 random;
  for (int trial = 0; trial < 300; ++trial) {
    const Tally tally = random_tally(random);
    for (const Sprt sprt : {Sprt{0, 0.001}, Sprt{-1000, 1000}, Sprt{-1e9, 0}, Sprt{0, 1e9}}) {
      CHECK(std::isfinite(sprt.log_likelihood_ratio(tally)));
    }
  }
}

}  // namespace
}  // namespace inarow
