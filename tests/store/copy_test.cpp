// Lists keep their order through a copy, where SQLite's chains become PostgreSQL's indexes and chains again.
#include <doctest/doctest.h>

#include <filesystem>

#include "server/store/copy/copy.hpp"
#include "server/store/postgres/open.hpp"
#include "server/store/sqlite/open.hpp"
#include "tests/server/dice.hpp"
#include "tests/store/scratch_postgres.hpp"
#include "tests/store/sqlite_backend.hpp"

namespace inarow::testing {
namespace {

std::vector<Numbers> every_list_of(Database& database) {
  std::vector<Numbers> lists;
  for (const GameOrder order : {GameOrder::started, GameOrder::ended}) {
    lists.push_back(all_pages(database, {.limit = 7, .order = order}));
    for (std::int64_t player = 11; player <= 14; ++player) {
      lists.push_back(all_pages(database, {.player = player_id(player), .limit = 7, .order = order}));
      const ResultCounts results = database.profile(player_id(player), 0).results;
      lists.push_back({results.won, results.lost, results.drawn});
    }
  }
  return lists;
}

// Games start and end out of the order of their numbers.
struct Overlapping : SqliteSample {
  void play_until(std::int64_t end_unix_ms) {
    for (; now < end_unix_ms; ++now) {
      const int x = dice.below(4);
      const auto tournament = dice.chance(10) ? std::optional(cup) : std::nullopt;
      waiting[create({11 + x, std::nullopt}, {.tournament = tournament})] = 11 + (x + 1 + dice.below(3)) % 4;
      if (dice.chance(90)) {
        const auto [game, guest] = dice.any(waiting);
        add(game, event::Joined{PlayerNumber{guest}});
        playing.insert(waiting.extract(game));
      }
      if (playing.size() > 10) {
        const std::int64_t game = playing.extract(dice.any(playing).first).key();
        add(game,
            event::Ended{
                .result = static_cast<Result>(dice.below(3)), .reason = Reason::resign, .unix_ms = now});
      }
    }
  }

  Dice dice{7};
  std::int64_t now = 1;
  // Each game's guest.
  std::map<std::int64_t, std::int64_t> waiting;
  std::map<std::int64_t, std::int64_t> playing;
};

TEST_CASE_FIXTURE(Overlapping, "lists outlast a copy each way, past deleted games and with the journal full" *
                                   doctest::test_suite("postgres") * doctest::skip(!on_postgres())) {
  ScratchPostgres scratch;
  const auto folder = std::filesystem::temp_directory_path() / scratch.name();
  std::filesystem::create_directory(folder);
  const copy::Progress quiet = [](std::string_view, std::int64_t, std::int64_t) {};

  start_cup();
  play_until(300);
  write();
  while (database.delete_old({200, now})) continue;
  REQUIRE(backend->integer("SELECT count(*) FROM chain_gaps") > 0);
  play_until(350);
  write();
  connection().run("VACUUM INTO ?", (folder / "first.db").string());
  copy::to_postgres(folder / "first.db", scratch.url(), quiet);

  const auto shared = postgres::open(scratch.url(), 1);
  const auto leader = shared->open_to_lead(shared->lease().take().value());
  CHECK(every_list_of(*leader) == every_list_of(database));
  for (int number = 1; number <= 2; ++number) {
    leader->compact();
    play_until(now + 50);
    leader->write(batch, number);
    write();
    CHECK(every_list_of(*leader) == every_list_of(database));
  }

  scratch.run_script("UPDATE lease SET lease_until = now(); DELETE FROM nodes");
  copy::to_sqlite(scratch.url(), folder / "second.db", quiet);
  const auto second = sqlite::open_file(folder / "second.db");
  second->recover();
  play_until(now + 50);
  second->write(batch, 1);
  write();
  CHECK(every_list_of(*second) == every_list_of(database));
  CHECK(listed({}).size() > 200);
  std::filesystem::remove_all(folder);
}

}  // namespace

}  // namespace inarow::testing
