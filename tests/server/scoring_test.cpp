#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "server/play/rating.hpp"
#include "server/play/tournament.hpp"

namespace inarow {
namespace {

TEST_CASE("Glickman's worked example") {
  const std::array<RatedGame, 3> period{{{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}}};
  const Rating after = rate({1500, 200, 0.06}, period);
  CHECK(std::abs(after.value - 1464.06) < 0.02);
  CHECK(std::abs(after.deviation - 151.52) < 0.02);
  CHECK(std::abs(after.volatility - 0.05999) < 0.00001);
  CHECK(after.games == 3);
}

TEST_CASE("ratings stay finite through long alternating streaks") {
  Rating a;
  Rating b;
  for (int game = 0; game < 50'000; ++game) {
    const double score = game / 500 % 2;
    const RatedGame of_a{b, score};
    const RatedGame of_b{a, 1 - score};
    a = rate(a, {&of_a, 1});
    b = rate(b, {&of_b, 1});
  }
  CHECK(std::abs(a.value - 1500) < 2000);
  CHECK(a.value > b.value);
  CHECK(a.deviation <= 350);
}

TEST_CASE("an Elo estimate follows the score, and narrows with games and draws") {
  const auto three_in_four = estimate_elo(7500, 0, 2500);
  CHECK(three_in_four.difference == 191);
  CHECK(three_in_four.low == 183);
  CHECK(three_in_four.high == 199);
  CHECK(estimate_elo(5, 0, 5).difference == 0);
  CHECK(estimate_elo(1, 8, 1).high < estimate_elo(5, 0, 5).high);
  CHECK(estimate_elo(2, 0, 0).low < 0);
  CHECK(estimate_elo(0, 0, 9).difference == -estimate_elo(9, 0, 0).difference);
}

Tournament started(int entrants, int games_per_pair, std::vector<std::vector<Cell>> openings = {}) {
  Tournament tournament({.games_per_pair = games_per_pair, .openings = std::move(openings)});
  for (Number player = 1; player <= entrants; ++player) tournament.apply(event::Entered{player});
  tournament.apply(event::StatusChanged{TournamentStatus::running});
  return tournament;
}

void record(Tournament& tournament, Number x, Number o, Result result) {
  tournament.apply(event::Played{{}, {{{x}}, {{o}}}, result});
}

TEST_CASE("every pair plays each of its openings with both colours, alternating") {
  Tournament tournament = started(4, 4, {{{0, 0}}, {{0, 1}}});
  std::map<std::tuple<Number, Number, int>, int> games;
  for (std::size_t a = 0; a < 4; ++a) {
    for (std::size_t b = 0; b < 4; ++b) {
      for (Number last_x = 0; tournament.games_left(a, b) > 0;) {
        const event::Created game = tournament.next_game(a, b);
        CHECK(*game.seats.x != std::exchange(last_x, *game.seats.x));
        ++games[{*game.seats.x, *game.seats.o, game.opening.at(0).col}];
        record(tournament, *game.seats.x, *game.seats.o, Result::draw);
      }
    }
  }
  CHECK(tournament.all_played());
  CHECK(games.size() == 24);
  CHECK(tournament.describe().games_played == 24);
}

TEST_CASE("equal points are split by the points of those beaten, and a full tie shares its rank") {
  Tournament tournament = started(5, 2);
  record(tournament, 1, 5, Result::x);
  record(tournament, 3, 2, Result::o);
  record(tournament, 3, 4, Result::x);
  record(tournament, 4, 3, Result::draw);
  record(tournament, 4, 5, Result::draw);
  std::vector<std::pair<Number, int>> order;
  const auto table = tournament.describe();
  for (const auto& row : table.standings) order.emplace_back(row.player.id.number, row.rank);
  CHECK(order == decltype(order){{3, 1}, {2, 2}, {4, 3}, {1, 4}, {5, 5}});
  CHECK(started(3, 2).describe().standings.back().rank == 1);
}

}  // namespace
}  // namespace inarow
