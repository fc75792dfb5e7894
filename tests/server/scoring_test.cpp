#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "server/play/players/glicko.hpp"
#include "server/play/tournaments/elo.hpp"
#include "server/play/tournaments/round_robin.hpp"
#include "server/play/tournaments/standings.hpp"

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

TEST_CASE("a deviation grows with absence, up to a newcomer's") {
  constexpr std::int64_t day_ms = 86'400'000;
  const Rating regular{1800, 60, 0.06, 100};
  // The square root of 60² + 30 × (173.7178 × 0.06)².
  CHECK(after_absence(regular, 30 * day_ms).deviation == doctest::Approx(82.82).epsilon(0.0001));
  CHECK(after_absence(regular, 30 * day_ms).value == 1800);
  CHECK(after_absence(regular, -day_ms).deviation == 60);
  CHECK(after_absence(regular, 10'000 * day_ms).deviation == 350);

  const std::int64_t established_ms = ms_until_provisional(regular);
  CHECK_FALSE(after_absence(regular, established_ms - 1000).provisional());
  CHECK(after_absence(regular, established_ms + 1000).provisional());
  CHECK(ms_until_provisional(Rating{}) == 0);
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

TournamentState started(int entrants, int games_per_pair, std::vector<std::vector<Cell>> openings = {}) {
  TournamentState tournament({.games_per_pair = games_per_pair, .openings = std::move(openings)});
  for (int player = 1; player <= entrants; ++player) tournament.apply(event::Entered{PlayerNumber{player}});
  tournament.apply(event::StatusChanged{TournamentStatus::running});
  return tournament;
}

void record(TournamentState& tournament, std::int64_t x, std::int64_t o, Result result) {
  tournament.apply(event::Played{{}, {{PlayerNumber{x}}, {PlayerNumber{o}}}, result});
}

TEST_CASE("every pair plays each of its openings with both colours, alternating") {
  TournamentState tournament = started(4, 4, {{{0, 0}}, {{0, 1}}});
  std::map<std::tuple<PlayerNumber, PlayerNumber, int>, int> games;
  for (std::size_t a = 0; a < 4; ++a) {
    for (std::size_t b = 0; b < 4; ++b) {
      for (PlayerNumber last_x{}; round_robin::games_left(tournament, a, b) > 0;) {
        const event::Created game = round_robin::next_game(tournament, a, b);
        CHECK(*game.seats.x != std::exchange(last_x, *game.seats.x));
        ++games[{*game.seats.x, *game.seats.o, game.opening.at(0).col}];
        record(tournament, value_of(*game.seats.x), value_of(*game.seats.o), Result::draw);
      }
    }
  }
  CHECK(round_robin::all_played(tournament));
  CHECK(games.size() == 24);
  CHECK(tournament.games_played() == 24);
}

TEST_CASE("equal points are split by the points of those beaten, and a full tie shares its rank") {
  TournamentState tournament = started(5, 2);
  record(tournament, 1, 5, Result::x);
  record(tournament, 3, 2, Result::o);
  record(tournament, 3, 4, Result::x);
  record(tournament, 4, 3, Result::draw);
  record(tournament, 4, 5, Result::draw);
  std::vector<std::pair<std::int64_t, int>> order;
  for (const auto& row : standings_of(tournament))
    order.emplace_back(value_of(row.player.id.number), row.rank);
  CHECK(order == decltype(order){{3, 1}, {2, 2}, {4, 3}, {1, 4}, {5, 5}});
  CHECK(standings_of(started(3, 2)).back().rank == 1);
}

}  // namespace
}  // namespace inarow
