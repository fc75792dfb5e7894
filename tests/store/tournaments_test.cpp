// What a tournament's games share with it, and is stored once: forfeits and openings.
#include <doctest/doctest.h>

#include "server/play/tournaments/forfeits.hpp"
#include "tests/store/every_field.hpp"
#include "tests/store/sample_database.hpp"

namespace inarow::testing {
namespace {

// Player 11 forfeits this many games to 12, and then three along with 13.
event::Forfeited forfeits(std::int64_t first_game, int games) {
  return {game_id(first_game),
          PlayerNumber{11},
          {{PlayerNumber{12}, games}, {PlayerNumber{13}, 3, Side::o, false}},
          99};
}

event::Played played(std::int64_t game) {
  return {game_id(game), {player_id(13), player_id(14)}, Result::x, Reason::line};
}

Numbers results_after(Database& database, std::int64_t after) {
  Numbers numbers;
  for (;;) {
    const ResultPage page = database.results(cup, after);
    REQUIRE(page.games.size() <= 2000);
    REQUIRE((page.games.empty() ? page.next == after : page.next > after));
    if (page.games.empty()) return numbers;
    for (const auto& game : page.games) numbers.push_back(value_of(game.game.number));
    after = page.next;
  }
}

Numbers counting(std::int64_t first, std::int64_t last) {
  Numbers numbers;
  while (first <= last) numbers.push_back(first++);
  return numbers;
}

TEST_CASE_FIXTURE(SampleDatabase,
                  "20,000 forfeits take one short row, keep their numbers and are in no list") {
  start_cup();
  add_to_cup(forfeits(1, 19'997));
  database.write(batch, 2);
  database.write(batch, 2);
  CHECK(backend->integer("SELECT sum(length(entry)) FROM tournament_events") < 200);
  CHECK(backend->integer("SELECT count(*) FROM forfeits") == 1);
  CHECK(database.recover().last_game == GameNumber{20'000});
  CHECK(backend->integer("SELECT count(*) FROM games") == 0);
  CHECK(results_after(database, 0) == counting(1, 20'000));
  for (const GameOrder order : {GameOrder::started, GameOrder::ended}) {
    CHECK(listed({.order = order}).empty());
    CHECK(listed({.player = player_id(11), .order = order}).empty());
  }
}

TEST_CASE_FIXTURE(SampleDatabase,
                  "a forfeit opens by its id, in as many steps however long its tournament is") {
  const event::Announced announced{.id = cup, .settings = {.rules = {15, 5}, .time = TimeControl{5000}}};
  start_cup(announced);
  add_to_cup(forfeits(10, 4));
  write();
  const auto open_each = [&] {
    for (int index = 0; index < 7; ++index) {
      const GameId id = game_id(10 + index);
      const Loaded loaded = database.load({.games = {id}});
      CHECK(every_field(loaded.games.at(id.number)) ==
            every_field(forfeited_log(announced, forfeits(10, 4), index)));
      CHECK(loaded.players.size() == 2);
      CHECK(database.games({.game = id}).games.at(0).ending.value().detail == Detail::forfeit);
    }
    for (const GameId unknown : {game_id(9), game_id(17), GameId{GameNumber{11}, sample_secret + 1}}) {
      const Loaded loaded = database.load({.games = {unknown}});
      CHECK((loaded.games.empty() && loaded.failed.empty()));
      CHECK(listed({.game = unknown}).empty());
    }
  };
  open_each();
  const auto steps = steps_of(open_each);
  for (int game = 100; game < 2000; ++game) add_to_cup(played(game));
  write();
  CHECK(steps_of(open_each) <= steps);
}

TEST_CASE_FIXTURE(SampleDatabase, "results go on from any cursor, before, inside and after forfeits") {
  start_cup();
  add_to_cup(played(1));
  write();
  const std::int64_t first = database.results(cup, 0).next;
  CHECK(first == 6);  // its sequence number
  add_to_cup(forfeits(2, 4));
  add_to_cup(played(9));
  add_to_cup(forfeits(10, 1));
  add_to_cup(forfeits(14, 2));
  add_to_cup(played(19));
  write();
  for (int given = 0; given <= 20; ++given) {
    CHECK(results_after(database, first - 1 + given) == counting(1 + given, 19));
  }
  CHECK(results_after(database, std::numeric_limits<std::int64_t>::max()).empty());

  const auto games = database.results(cup, first).games;
  CHECK(every_field(games.at(1)) ==
        every_field(message::TournamentGame{
            game_id(3), {player_id(12), player_id(11)}, Result::x, Reason::abandoned, Detail::forfeit}));
  CHECK(games.at(4).result == Result::aborted);

  backend->run_script("UPDATE tournament_events SET entry = " + backend->nonsense() + " WHERE sequence = 7");
  CHECK(results_after(database, first) == counting(9, 19));
}

TEST_CASE_FIXTURE(SampleDatabase, "a long opening is stored with its tournament alone, and read back whole") {
  std::vector<Cell> opening;
  for (int ply = 0; ply < 2000; ++ply) opening.push_back({ply / 99, ply % 99});
  const Settings settings{.rules = {100, 100}};
  start_cup({.settings = settings, .openings = {{{5, 5}}, opening}});
  create({11, 12}, {.settings = settings,
                    .kind = GameKind::tournament,
                    .opening = opening,
                    .tournament = cup,
                    .opening_index = 1});
  const GameLog log{batch.games.at(0).event};
  const auto check_whole = [&] {
    CHECK(every_field(database.load({.games = {game_id(1)}}).games.at(GameNumber{1})) == every_field(log));
    CHECK(database.games({}).games.at(0).moves == opening);
  };
  write();
  CHECK(backend->integer("SELECT length(entries) FROM journal") < 100);
  check_whole();
  CHECK(every_field(database.recover().unfinished.games.at(GameNumber{1})) == every_field(log));
  CHECK(backend->integer("SELECT length(log) FROM games") < 100);
  check_whole();
}

}  // namespace
}  // namespace inarow::testing
