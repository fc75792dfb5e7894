#include <doctest/doctest.h>
#include <sqlite3.h>

#include <array>

#include "server/store/changes.hpp"
#include "server/store/event_codec.hpp"
#include "server/store/loads.hpp"
#include "server/store/queries.hpp"
#include "server/store/schema.hpp"

namespace inarow {
namespace {

using Number = std::int64_t;

constexpr PlayerNumber player(Number number) { return PlayerNumber{number}; }
constexpr GameId game_id(Number number, std::int64_t secret = 7) { return {GameNumber{number}, secret}; }

GameChange created(Number game, BySide<std::optional<Number>> seats) {
  event::Created event{.id = game_id(game)};
  for (const Side side : sides) {
    if (seats[side]) event.seats[side] = player(*seats[side]);
  }
  return {GameNumber{game}, 0, event};
}

struct Stored {
  Stored() {
    migrate(database);
    Batch batch;
    for (Number number = 11; number <= 14; ++number)
      batch.players.push_back({{{player(number), 7}, "Player"}});
    write(batch);
  }

  void write(const Batch& batch) {
    database.write([&] {
      write_batch(database, batch, 1);
      file_journal(database);
    });
  }

  void add_games(int count, BySide<std::optional<Number>> seats, bool finished) {
    Batch batch;
    for (int game = 0; game < count; ++game) {
      ++last_game;
      batch.games.push_back(created(last_game, seats));
      if (finished)
        batch.games.push_back({GameNumber{last_game}, 1, event::Ended{Result::x, Reason::resign}});
    }
    write(batch);
  }

  std::vector<Number> all_pages(GameQuery query) {
    std::vector<Number> numbers;
    do {
      const GamePage page = find_games(database, query);
      for (const auto& state : page.games) numbers.push_back(value_of(state.game.number));
      query.cursor = page.next;
    } while (query.cursor);
    return numbers;
  }

  // SQLite's virtual-machine steps: a cost that no load on the machine can change.
  int steps_of(const std::function<void()>& work) {
    int steps = 0;
    sqlite3* handle = database.connection().getHandle();
    const auto count = [](void* counter) { return ++*static_cast<int*>(counter) * 0; };
    sqlite3_progress_handler(handle, 1, count, &steps);
    work();
    sqlite3_progress_handler(handle, 0, nullptr, nullptr);
    return steps;
  }

  Database database{":memory:", SQLite::OPEN_READWRITE};
  Number last_game = 0;
};

constexpr PlayerId eleven{player(11), 7};
using Numbers = std::vector<Number>;

TEST_CASE_FIXTURE(Stored, "pages hold each started game once, newest first") {
  add_games(2, {11, 12}, true);
  add_games(1, {11, std::nullopt}, false);
  add_games(1, {13, 11}, false);
  add_games(1, {12, 13}, true);
  add_games(1, {std::nullopt, 11}, true);
  add_games(1, {11, 14}, false);
  for (const int limit : {1, 2, 50}) {
    CHECK(all_pages({.limit = limit}) == Numbers{7, 5, 4, 2, 1});
    CHECK(all_pages({.status = Status::over, .limit = limit}) == Numbers{5, 2, 1});
    CHECK(all_pages({.status = Status::playing, .limit = limit}) == Numbers{7, 4});
    CHECK(all_pages({.player = eleven, .limit = limit}) == Numbers{7, 4, 2, 1});
    CHECK(all_pages({.status = Status::over, .player = eleven, .limit = limit}) == Numbers{2, 1});
    CHECK(all_pages({.status = Status::playing, .player = eleven, .limit = limit}) == Numbers{7, 4});
  }
  CHECK(all_pages({.player = PlayerId{player(11), 8}}).empty());
  CHECK(all_pages({.player = eleven, .cursor = GameNumber{3}}).empty());
  CHECK(all_pages({.game = game_id(3, 8)}).empty());
}

TEST_CASE_FIXTURE(Stored, "queries and start-up take no more steps as the history grows") {
  add_games(2, {11, 12}, false);
  add_games(30, {11, 12}, true);
  const auto everything = [&] {
    for (const auto status : {std::optional<Status>(), {Status::playing}, {Status::over}}) {
      for (const auto who : {std::optional<PlayerId>(), {eleven}, {PlayerId{player(13), 7}}}) {
        find_games(database, {.status = status, .player = who, .limit = 20});
      }
    }
    recover(database);
    load(database, {.logins = {"token"}, .games = {game_id(5)}, .idle_before_unix_ms = 1});
  };
  add_games(30, {13, 14}, true);
  everything();
  const int small = steps_of(everything);
  add_games(3000, {13, 14}, true);
  CHECK(small > 0);
  CHECK(steps_of(everything) <= small);
}

TEST_CASE_FIXTURE(Stored, "a batch that finds the disk full leaves nothing, and can be written again") {
  Batch batch;
  batch.players.push_back({{{player(20), 7}, "Late"}, "token"});
  batch.games.push_back(created(1, {20, 11}));
  batch.games.insert(batch.games.end(), 5000, {GameNumber{1}, 1, event::Declined{}});
  const auto attempt = [&] { database.write([&] { write_batch(database, batch, 1); }); };

  database.run_script("PRAGMA max_page_count = 1");
  CHECK_THROWS_WITH(attempt(), doctest::Contains("full"));
  CHECK(load(database, {.logins = {"token"}}).logins.empty());

  database.run_script("PRAGMA max_page_count = 10000");
  attempt();
  attempt();
  file_journal(database);
  CHECK(load(database, {.logins = {"token"}}).games.at(GameNumber{1}).size() == 5001);
}

TEST_CASE_FIXTURE(Stored, "a long game is read back whole, and its row stays short") {
  GameChange first = created(1, {11, 12});
  std::get<event::Created>(first.event).settings.rules = {100, 100};
  write({.games = {first}});
  for (int row = 0; row < 60; ++row) {
    Batch batch;
    for (int col = 0; col < 50; ++col) batch.games.push_back({GameNumber{1}, 1, event::Moved{{col, row}}});
    write(batch);
  }
  const GameLog log = read_game_log(database, GameNumber{1});
  REQUIRE(log.size() == 3001);
  int misplaced = 0;
  for (int ply = 0; ply < 3000; ++ply) {
    if (std::get<event::Moved>(log[ply + 1]).cell != Cell{ply % 50, ply / 50}) ++misplaced;
  }
  CHECK(misplaced == 0);
  CHECK(database.integer("SELECT length(log) FROM games") < 1000);
}

TEST_CASE_FIXTURE(Stored, "a game reads as last committed, filed or not") {
  add_games(1, {11, 12}, false);
  const Batch batch{.games = {{GameNumber{1}, 1, event::Ended{}}, created(2, {11, 12})}};
  write_batch(database, batch, 1);
  CHECK(find_games(database, {.game = game_id(1, 7)}).games.at(0).status == Status::over);
  CHECK(all_pages({.game = game_id(2, 7)}) == Numbers{2});
  CHECK(all_pages({.game = game_id(2, 8)}).empty());
  CHECK(all_pages({.status = Status::playing}).empty());
}

TEST_CASE_FIXTURE(Stored, "a damaged game is left out of a load, but stops a start-up that needs it") {
  add_games(2, {11, 12}, false);
  database.run_script("UPDATE games SET log = x'FF' WHERE number = 1");
  const Loaded loaded = load(database, {.games = {game_id(1), game_id(2)}});
  CHECK(loaded.games.size() == 1);
  CHECK(loaded.games.contains(GameNumber{2}));
  CHECK_THROWS_WITH(recover(database), doctest::Contains("damaged"));
}

TEST_CASE_FIXTURE(Stored, "a migration keeps the rows, and one that fails changes nothing") {
  add_games(3, {11, 12}, true);
  std::vector<std::string_view> scripts(migrations().begin(), migrations().end());
  scripts.emplace_back("ALTER TABLE players ADD COLUMN motto TEXT");
  scripts.emplace_back("not SQL");
  CHECK_THROWS(migrate(database, scripts));
  CHECK(checked_version(database) == std::ssize(migrations()));

  scripts.pop_back();
  migrate(database, scripts);
  CHECK(database.integer("SELECT count(*) FROM players WHERE motto IS NULL") == 4);
  CHECK(all_pages({.limit = 9}).size() == 3);
  CHECK_THROWS_WITH(checked_version(database), doctest::Contains("newer"));
}

TEST_CASE("a stored event reads back the same, and any cut of it is an error") {
  const event::Created opened{game_id(1 << 20, (std::int64_t{1} << 50) - 1),
                              {{100, 5, Rule::exact}, TimeControl{60'000, 500}, true},
                              GameKind::tournament,
                              {player(4), player(900)},
                              1'800'000'000'000,
                              {{99, 0}, {7, 7}},
                              TournamentId{TournamentNumber{3}, 9},
                              event::Series{game_id(8, 8), {3, 1}}};
  const event::Ended ended{
      Result::o, Reason::time, {0, 12}, {{{1338, -162, 290, true}, {1662, 162, 90, false}}}};
  for (const GameEvent& event : std::array<GameEvent, 2>{opened, ended}) {
    std::string bytes;
    append_event(bytes, event);
    std::string_view rest = bytes;
    std::string again;
    append_event(again, take_game_event(rest));
    CHECK(again == bytes);
    CHECK(rest.empty());
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      std::string_view cut(bytes.data(), size);
      CHECK_THROWS(take_game_event(cut));
    }
  }
}

}  // namespace
}  // namespace inarow
