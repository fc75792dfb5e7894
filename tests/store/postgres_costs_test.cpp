// What PostgreSQL's commits, compactions and loads cost, in round trips and index entries.
#include <doctest/doctest.h>

#include "tests/store/sample_database.hpp"

namespace {

thread_local int statements_sent = 0;

}  // namespace

// CMakeLists.txt has the linker put these in the place of libpq's.
extern "C" {
int __real_PQsendQuery(void* connection, const char* sql);
int __real_PQsendQueryPrepared(void* connection, const char* name, int count, const char* const* values,
                               const int* lengths, const int* formats, int result_format);

int __wrap_PQsendQuery(void* connection, const char* sql) {
  ++statements_sent;
  return __real_PQsendQuery(connection, sql);
}

int __wrap_PQsendQueryPrepared(void* connection, const char* name, int count, const char* const* values,
                               const int* lengths, const int* formats, int result_format) {
  ++statements_sent;
  return __real_PQsendQueryPrepared(connection, name, count, values, lengths, formats, result_format);
}
}

namespace inarow::testing {
namespace {

int round_trips_of(const std::function<void()>& work) {
  const int before = statements_sent;
  work();
  return statements_sent - before;
}

TEST_SUITE("postgres" * doctest::skip(!on_postgres())) {
  TEST_CASE_FIXTURE(SampleDatabase, "a commit takes one round trip") {
    batch.players.push_back({{player_id(20), "Ada", false, {{Rules{}}}}, "token"});
    batch.names.push_back({PlayerNumber{11}, "Renamed"});
    start_cup();
    add_finished_games(100, {11, 12});
    CHECK(round_trips_of([&] { write(); }) == 1);
    CHECK(listed({.limit = 100}).size() == 100);
  }

  TEST_CASE_FIXTURE(SampleDatabase, "compacting a paired game's move writes to no index") {
    create({11, 12});
    write_and_compact();
    add(1, event::Moved{.unix_ms = 5});
    write_and_compact();
    CHECK(backend->rows_written() > 0);
    CHECK(backend->integer("SELECT n_tup_hot_upd FROM pg_stat_user_tables WHERE relname = 'games'") == 1);
  }

  TEST_CASE_FIXTURE(SampleDatabase, "a load takes as many round trips for 200 logins and games as for 2") {
    start_cup();
    const auto wanted_of = [&](std::int64_t first, int count) {
      Wanted wanted{.tournaments = {cup}};
      for (std::int64_t player = first; player < first + count; ++player) {
        batch.players.push_back({{player_id(player), "Ada", false, {{Rules{}}}}, std::to_string(player)});
        create({player, 11}, {.kind = GameKind::tournament, .tournament = cup});
        wanted.logins.push_back(std::to_string(player));
        wanted.games.push_back(game_id(add_long_game(200)));
        wanted.tournament_lists.push_back({PlayerNumber{player}});
      }
      write_and_compact();
      return wanted;
    };
    const auto round_trips_for = [&](const Wanted& wanted) {
      return round_trips_of([&] { CHECK(database.load(wanted).games.size() == 2 * wanted.logins.size()); });
    };
    const int few = round_trips_for(wanted_of(100, 2));
    CHECK((few > 0 && few < 15));
    CHECK(round_trips_for(wanted_of(200, 200)) == few);
  }
}

}  // namespace

}  // namespace inarow::testing
