// Writing, compacting and loading, also when they fail, and changing the tables.
#include <doctest/doctest.h>
#include <sqlite3.h>

#include "server/store/records/encoding.hpp"
#include "tests/store/sqlite_backend.hpp"

namespace inarow::testing {
namespace {

void add_finished_tournament(Batch& batch, const std::string& name) {
  const TournamentLog log{event::Announced{.id = cup, .name = name, .host = PlayerNumber{11}},
                          event::Entered{PlayerNumber{12}},
                          event::StatusChanged{.status = TournamentStatus::finished, .unix_ms = 99}};
  for (int sequence = 0; const auto& event : log) batch.add(TournamentChange{cup.number, sequence++, event});
}

TEST_CASE_FIXTURE(SampleDatabase,
                  "a batch that finds the disk full leaves nothing, and can be written twice") {
  batch.players.push_back({{player_id(20), "Late"}, "token"});
  add_finished_tournament(batch, "Cup");
  create({20, 11});
  for (int event = 0; event < 5000; ++event) add(1, event::Declined{});
  const Wanted wanted{.logins = {"token"}, .tournaments = {cup}};

  backend->set_disk_full(true);
  CHECK_THROWS_WITH(database.write(batch, 2), doctest::Contains("full"));
  CHECK(database.load(wanted).logins.empty());
  CHECK(database.load(wanted).tournaments.empty());

  backend->set_disk_full(false);
  database.write(batch, 2);
  database.write(batch, 2);
  const Loaded loaded = database.load(wanted);
  CHECK(loaded.games.at(GameNumber{1}).size() == 5001);
  CHECK(loaded.tournaments.at(cup.number).size() == 3);
}

TEST_CASE_FIXTURE(SampleDatabase, "a compaction that finds the disk full loses and repeats nothing") {
  add_finished_games(500, {11, 12});
  write();
  backend->set_disk_full(true);
  CHECK_THROWS_WITH(database.compact(), doctest::Contains("full"));
  const Loaded loaded = database.load({.games = {game_id(1)}, .idle_before_unix_ms = 1});
  CHECK((loaded.games.size() == 1 && loaded.failed.idle_before_unix_ms));
  backend->set_disk_full(false);
  database.compact();
  CHECK(listed({.player = player_id(11), .limit = 100, .order = GameOrder::ended}).size() == 500);
}

TEST_CASE_FIXTURE(SampleDatabase, "a long game is read back whole, and its row stays short") {
  create({11, 12}, {.settings = {.rules = {100, 100}}});
  std::vector<Cell> moves;
  for (int col = 0; col < 99; ++col) {
    for (int row = 0; row < 30; ++row) add(1, event::Moved{moves.emplace_back(Cell{row, col})});
    write_and_compact();
  }
  CHECK(database.games({.game = game_id(1)}).games.at(0).moves == moves);
  CHECK(backend->integer("SELECT length(log) FROM games") < 1000);
}

TEST_CASE_FIXTURE(SampleDatabase, "a damaged game fails its own load, and stops a start-up that needs it") {
  const auto check_after = [&](const std::string& damage) {
    for (int game = 1; game <= 2; ++game) add(create({11, 12}), event::Moved{});
    write_and_compact();
    backend->run_script("UPDATE games SET " + damage + " WHERE number = 1");
    const Loaded loaded = database.load({.games = {game_id(1), game_id(2)}});
    CHECK(loaded.games.size() == 1);
    CHECK(loaded.games.contains(GameNumber{2}));
    CHECK(loaded.failed.games == std::vector{game_id(1)});
    CHECK_THROWS_WITH(database.recover(), doctest::Contains("a stored "));
  };
  SUBCASE("nonsense") { check_after("log = " + backend->nonsense()); }
  SUBCASE("its last event lost") { check_after("log = substr(log, 1, length(log) - 8)"); }
}

TEST_CASE_FIXTURE(SampleDatabase,
                  "only unfinished games between friends are loaded as idle, by their last move") {
  for (int game = 1; game <= 3; ++game) create({11, 12}, {.kind = GameKind::invited, .unix_ms = 10});
  create({11, 12}, {.kind = GameKind::paired, .unix_ms = 10});
  write_and_compact();
  add(2, event::Moved{.unix_ms = 30});
  add(3, event::Ended{.unix_ms = 10});
  write();
  const Loaded loaded = database.load({.idle_before_unix_ms = 20});
  CHECK(loaded.games.size() == 1);
  CHECK(loaded.games.contains(GameNumber{1}));
}

TEST_CASE_FIXTURE(SqliteSample,
                  "rewriting two rows takes a player's and a tournament's names out of the file" *
                      doctest::skip(on_postgres())) {
  batch.players.push_back({{player_id(11), "Unwanted player"}});
  add_finished_tournament(batch, "Unwanted cup");
  add_finished_games(1, {11, 12});
  write_and_compact();
  const auto holds_a_name = [&] {
    sqlite3_int64 size = 0;
    const std::unique_ptr<void, decltype(&sqlite3_free)> file(
        sqlite3_serialize(connection().handle().getHandle(), "main", &size, 0), sqlite3_free);
    return std::string_view(static_cast<const char*>(file.get()), size).find("Unwanted") != std::string::npos;
  };
  CHECK(holds_a_name());
  connection().run_script(
      "PRAGMA secure_delete = FAST; UPDATE players SET name = 'Gone'; UPDATE tournaments SET name = 'Gone'");
  CHECK_FALSE(holds_a_name());
  CHECK(database.games({.game = game_id(1)}).games.at(0).players.x->name == "Gone");
  CHECK(std::get<event::Announced>(database.load({.tournaments = {cup}}).tournaments.at(cup.number).front())
            .name == "Gone");
}

TEST_CASE_FIXTURE(SampleDatabase, "a tournament's people and its end are known without reading its log") {
  add_finished_tournament(batch, "Cup");
  write();
  CHECK(backend->integer("SELECT CAST(sum(player) AS bigint) FROM tournament_players WHERE tournament = 1") ==
        11 + 12);
  CHECK(backend->integer("SELECT finished_at FROM tournaments") == 99);
}

TEST_CASE_FIXTURE(SampleDatabase, "numbers stay taken when their games and tournaments are deleted") {
  add_finished_games(3, {11, 12});
  add_finished_tournament(batch, "Cup");
  write_and_compact();
  backend->run_script("DELETE FROM games; DELETE FROM tournaments");
  const Recovered recovered = database.recover();
  CHECK(recovered.last_game == GameNumber{3});
  CHECK(recovered.last_tournament == cup.number);
}

TEST_CASE_FIXTURE(SqliteSample, "a migration keeps the rows, and one that fails changes nothing" *
                                    doctest::skip(on_postgres())) {
  add_finished_games(3, {11, 12});
  write_and_compact();
  const int version = sqlite::checked_version(connection());
  std::vector<std::string_view> scripts(sqlite::migrations().begin(), sqlite::migrations().end());
  scripts.emplace_back("ALTER TABLE players ADD COLUMN motto TEXT");
  scripts.emplace_back("not SQL");
  const auto migrate = [&] { connection().write([&] { sqlite::migrate(connection(), scripts); }); };
  CHECK_THROWS(migrate());
  CHECK(sqlite::checked_version(connection()) == version);

  scripts.pop_back();
  migrate();
  CHECK(connection().integer("SELECT count(*) FROM players WHERE motto IS NULL") == 6);
  CHECK(listed({.limit = 9}).size() == 3);
  CHECK_THROWS_WITH(sqlite::checked_version(connection()), doctest::Contains("newer"));
}

TEST_CASE("the migration to version 3 finds the unfinished games that have a clock" *
          doctest::skip(on_postgres())) {
  sqlite::Connection connection(":memory:", SQLite::OPEN_READWRITE);
  sqlite::migrate(connection, sqlite::migrations().first(1));
  const auto beginning = [](std::optional<stored::TimeControl> time) {
    std::string bytes;
    std::int64_t date = 0;
    stored::append_entry(bytes, date, {.record = stored::Created{.settings = {.time = time}}});
    return bytes;
  };
  const std::string timed = beginning(stored::TimeControl{5000});
  for (const std::string& log : {timed, beginning(std::nullopt), std::string("\xFF"), std::string()}) {
    connection.run(
        "INSERT INTO games (secret, status, listed, expires, rated, active_at, events, parts, log)"
        " VALUES (0, 1, 1, 1, 0, 0, 1, 0, ?)",
        sqlite::Blob{log});
  }
  connection.run("INSERT INTO log_parts VALUES (4, 0, ?)", sqlite::Blob{timed});
  sqlite::migrate(connection);
  CHECK(connection.integer("SELECT group_concat(number) = '1,4' FROM games WHERE timed") == 1);
}

}  // namespace
}  // namespace inarow::testing
