#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "server/play/players/glicko.hpp"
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

TournamentState started(int entrants, int games_per_pair) {
  TournamentState tournament({.games_per_pair = games_per_pair});
  for (int player = 1; player <= entrants; ++player) tournament.apply(event::Entered{PlayerNumber{player}});
  tournament.apply(event::StatusChanged{TournamentStatus::running});
  return tournament;
}

void record(TournamentState& tournament, std::int64_t x, std::int64_t o, Result result) {
  tournament.apply(event::Played{{}, {{PlayerNumber{x}}, {PlayerNumber{o}}}, result, Reason::line});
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

// Entrant 1 has x in the even games.
void record_game(TournamentState& tournament, int game, Result result, std::int64_t moves_hash,
                 Reason reason = Reason::line) {
  BySide<PlayerId> players{{PlayerNumber{1}}, {PlayerNumber{2}}};
  if (game % 2 == 1) players.exchange();
  tournament.apply(event::Played{.players = players,
                                 .result = result,
                                 .reason = reason,
                                 .game_of_pair = game,
                                 .moves_hash = moves_hash});
}

TEST_CASE("games make pairs by their numbers, in whatever order they end") {
  TournamentState tournament = started(2, 6);
  record_game(tournament, 2, Result::x, 1);
  record_game(tournament, 1, Result::draw, 2);
  CHECK(head_to_head_of(tournament).value().singles == std::vector{0, 1, 1});
  CHECK(tournament.scoreboard().first_unplayed(0, 1) == 0);
  CHECK(tournament.scoreboard().first_unplayed(0, 1, 1) == 3);
  record_game(tournament, 3, Result::o, 3);
  record_game(tournament, 0, Result::o, 4);
  CHECK(head_to_head_of(tournament).value().pairs == std::vector{0, 1, 0, 0, 1});
  CHECK(head_to_head_of(tournament).value().singles == std::vector{0, 0, 0});
  CHECK(tournament.scoreboard().first_unplayed(0, 1) == 4);
}

TEST_CASE("an entrant that only forfeits gets no Elo from an opponent's crash") {
  TournamentState tournament = started(2, 4);
  record_game(tournament, 0, Result::x, 1, Reason::abandoned);
  tournament.apply(
      event::Played{{}, {{PlayerNumber{1}}, {PlayerNumber{2}}}, Result::o, Reason::resign, Detail::crash});
  const auto elo_of_second = [&] {
    const auto rows = standings_of(tournament);
    return std::ranges::find(rows, 1, &message::Standing::forfeit_losses)->elo;
  };
  CHECK_FALSE(elo_of_second());
  record_game(tournament, 2, Result::draw, 2);
  CHECK(elo_of_second());
}

TEST_CASE("repeats and forfeits score, but change no Elo") {
  TournamentState tournament = started(2, 200);
  record_game(tournament, 0, Result::x, 1);
  record_game(tournament, 1, Result::draw, 1);
  const message::EloEstimate before = head_to_head_of(tournament).value().lead;
  for (int game = 2; game < 100; ++game)
    record_game(tournament, game, game % 2 == 0 ? Result::x : Result::draw, 1);
  record_game(tournament, 100, Result::x, 2, Reason::abandoned);
  tournament.apply(event::Forfeited{.player = PlayerNumber{2}, .runs = {{PlayerNumber{1}, 99}}});

  const message::EloEstimate after = head_to_head_of(tournament).value().lead;
  CHECK(std::tuple(after.difference, after.low, after.high) ==
        std::tuple(before.difference, before.low, before.high));
  const Scoreboard& scoreboard = tournament.scoreboard();
  CHECK(std::tuple(scoreboard.distinct_games(), scoreboard.repeated_games(), scoreboard.games_forfeited()) ==
        std::tuple(2, 98, 100));
  CHECK(standings_of(tournament).front().points == 175);
}

}  // namespace
}  // namespace inarow
