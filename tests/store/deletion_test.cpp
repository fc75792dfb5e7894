// Deleting old games and tournaments: what goes, what stays, and that the space is used again.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/server/dice.hpp"
#include "tests/store/sample_database.hpp"

namespace inarow::testing {
namespace {

struct Pruned : SampleDatabase {
  void end(std::int64_t game, std::int64_t unix_ms) {
    add(game, event::Ended{.result = Result::draw, .unix_ms = unix_ms});
  }

  // Returns the number of pages.
  int delete_before(std::int64_t from_unix_ms, std::int64_t now_unix_ms = 1'000'000) {
    write();
    int pages = 1;
    while (database.delete_old({from_unix_ms, now_unix_ms})) ++pages;
    return pages;
  }

  std::int64_t count(const char* sql) { return backend->integer(sql); }
};

TEST_CASE_FIXTURE(Pruned,
                  "each player's lists hold exactly the games that stay, in whatever order the others go") {
  struct Game {
    Seats seats;
    bool is_in_cup = false;
    std::optional<std::int64_t> ended_at;
  };
  Dice dice(5);
  std::map<std::int64_t, Game> kept;
  Numbers ended;
  start_cup();
  constexpr int steps = 2000;
  for (std::int64_t now = 1; now <= steps; ++now) {
    const int x = dice.below(4);
    const Game game{{11 + x, 11 + (x + 1 + dice.below(3)) % 4}, dice.chance(10)};
    if (dice.chance(30))
      kept[create(game.seats, {.tournament = game.is_in_cup ? std::optional(cup) : std::nullopt})] = game;
    if (kept.empty()) continue;
    if (auto& [number, chosen] = dice.any(kept); !chosen.ended_at) {
      end(number, *(chosen.ended_at = now));
      ended.push_back(number);
    }
    if (now % 20 != 0) continue;

    // The tournament's games outstay their neighbours, and then go all at once.
    const bool cup_goes = now == steps;
    if (cup_goes) add_to_cup(event::StatusChanged{.status = TournamentStatus::finished, .unix_ms = 1});
    delete_before(now - 30);
    std::erase_if(kept, [&](const auto& entry) {
      return entry.second.ended_at.value_or(now) < now - 30 && (cup_goes || !entry.second.is_in_cup);
    });
    for (std::int64_t player = 11; player <= 14; ++player) {
      const auto is_not_theirs = [&](std::int64_t number) {
        return !kept.contains(number) || (kept[number].seats.x != player && kept[number].seats.o != player);
      };
      Numbers by_start;
      for (const auto& [number, each] : kept) by_start.insert(by_start.begin(), number);
      Numbers by_end(ended.rbegin(), ended.rend());
      std::erase_if(by_start, is_not_theirs);
      std::erase_if(by_end, is_not_theirs);
      REQUIRE(listed({.player = player_id(player), .limit = 7}) == by_start);
      REQUIRE(listed({.player = player_id(player), .limit = 7, .order = GameOrder::ended}) == by_end);
    }
  }
  if (!on_postgres()) CHECK(count("SELECT count(*) FROM chain_gaps") > 0);
  for (const auto& [number, game] : kept) {
    if (!game.ended_at) end(number, steps);
  }
  delete_before(steps + 1);
  CHECK(count("SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM tournament_events)"
              " + (SELECT count(*) FROM tournament_players)") == 0);
  if (!on_postgres()) CHECK(count("SELECT count(*) FROM chain_gaps") == 0);
}

TEST_CASE_FIXTURE(Pruned, "old games go in small pages, and the file stops growing") {
  Numbers sizes;
  for (int round = 0; round < 4; ++round) {
    add_finished_games(2000, {11, 12});
    end(add_long_game(500), 0);
    CHECK(delete_before(1) > 10);
    backend->run_script(on_postgres() ? "VACUUM (TRUNCATE OFF) games" : "");
    sizes.push_back(count(on_postgres() ? "SELECT pg_relation_size('games')" : "PRAGMA page_count"));
  }
  CHECK(count("SELECT count(*) FROM log_parts") == 0);
  CHECK(sizes.back() <= sizes.front() * 11 / 10);
  CHECK(database.profile(player_id(11), 0).results.won == 8000);
  CHECK(database.recover().last_game == GameNumber{8004});
}

TEST_CASE_FIXTURE(Pruned, "an invitation that never started goes by the date on which it was cancelled") {
  for (const std::int64_t unix_ms : {200, 10}) end(create({11, std::nullopt}), unix_ms);
  create({11, std::nullopt});
  delete_before(100);
  CHECK(listed({.among = {game_id(1), game_id(2), game_id(3)}}) == Numbers{1, 3});
}

TEST_CASE_FIXTURE(Pruned, "a wrong date neither holds up deleting nor hastens it") {
  for (const std::int64_t unix_ms : {10, 5'000'000, 20, 900, 1, 950}) end(create({11, 12}), unix_ms);
  delete_before(100);
  CHECK(listed({}) == Numbers{6, 5, 4, 2});
}

TEST_CASE_FIXTURE(Pruned, "what memory still adds to a deleted game or tournament is dropped") {
  const std::int64_t game = create({11, 12});
  end(game, 1);
  start_cup();
  add_to_cup(event::StatusChanged{.status = TournamentStatus::finished, .unix_ms = 1});
  delete_before(2);

  add(game, event::Offered{Proposal::rematch});
  const std::int64_t rematch = create({12, 11});
  add(game, event::Rematched{game_id(rematch)});
  add_to_cup(event::Named{PlayerNumber{12}, "Late"});
  write();
  CHECK(listed({}) == Numbers{rematch});
  database.compact();
  CHECK(listed({.player = player_id(11)}) == Numbers{rematch});
  CHECK(count("SELECT count(*) FROM tournament_players") == 0);
}

}  // namespace
}  // namespace inarow::testing
