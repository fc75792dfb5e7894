// Seeded simulations, short enough for a sanitized build. `./dev bench statistics` runs longer ones.
#include <doctest/doctest.h>

#include "tests/statistics/simulation.hpp"

namespace inarow::simulation {
namespace {

void check_between(double least, double share, double most) {
  CHECK(share >= least);
  CHECK(share <= most);
}

TEST_CASE("from 100 pairs up, the 95% interval covers 93 to 97%") {
  struct Match {
    double lead;
    Conditions conditions;
    int length = 100;
    Unit unit = Unit::pair;
  };
  for (const Match& match :
       {Match{0, {}}, Match{0, {.draws = 0.8}}, Match{30, {.bias = 400}},
        Match{-100, {.draws = 0.3, .bias = 200}}, Match{200, {.draws = 0.5}}, Match{400, {}},
        Match{50, {.draws = 0.3}, 300}, Match{100, {.draws = 0.3}, 200, Unit::single}}) {
    CAPTURE(match.lead);
    CAPTURE(match.conditions.draws);
    check_between(0.93, lead_coverage(match.lead, match.conditions, match.unit, match.length, 1500), 0.97);
  }
}

TEST_CASE("the SPRT errs at about its stated rates") {
  struct Test {
    Sprt sprt;
    Conditions conditions;
  };
  // Each rate rests on 400 tests, and so has a standard error of 1.1%. Their mean is held more tightly.
  const std::initializer_list<Test> tests{{{0, 100}, {}},
                                          {{-40, 40}, {.draws = 0.3}},
                                          {{0, 30}, {.draws = 0.8}},
                                          {{0, 50}, {.bias = 400}},
                                          {{100, 180}, {.draws = 0.3, .bias = 200}}};
  double sum = 0;
  for (const Test& test : tests) {
    CAPTURE(test.sprt.elo1);
    const SprtErrors errors = sprt_errors(test.sprt, test.conditions, 400);
    check_between(0.015, errors.false_h1, 0.08);
    check_between(0.015, errors.false_h0, 0.08);
    sum += errors.false_h1 + errors.false_h0;
  }
  check_between(0.035, sum / static_cast<double>(2 * tests.size()), 0.06);
}

TEST_CASE("the SPRT keeps unequal error rates apart") {
  const SprtErrors errors = sprt_errors({.elo0 = 0, .elo1 = 100, .alpha = 0.02, .beta = 0.2}, {}, 400);
  CHECK(errors.false_h1 <= 0.04);
  check_between(0.12, errors.false_h0, 0.24);
}

TEST_CASE("a round robin's intervals cover about 95%") {
  check_between(0.92, rating_coverage({.entrants = 10, .spread = 800, .games_per_pair = 20}, 100), 0.97);
  check_between(0.92, rating_coverage({.entrants = 10, .spread = 400, .draws = 0.5}, 100), 0.97);
}

TEST_CASE("a Swiss's intervals cover, even among equals whom luck alone sorts") {
  for (const double spread : {0, 800}) {
    CAPTURE(spread);
    const Event event{.entrants = 16, .spread = spread, .swiss_rounds = 5, .games_per_pair = 1};
    check_between(0.93, rating_coverage(event, 40), 0.995);
  }
}

}  // namespace
}  // namespace inarow::simulation
