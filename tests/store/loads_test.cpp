// What start-up, logins and the two kinds of page load, and what they do when a read fails.
#include <doctest/doctest.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include <filesystem>

#include "server/store/sqlite/open.hpp"
#include "tests/store/sqlite_backend.hpp"

namespace inarow::testing {
namespace {

const event::Created untimed{.kind = GameKind::invited};
const event::Created timed{.settings = {.time = TimeControl{5000}}, .kind = GameKind::invited};

Numbers games_in(const Loaded& loaded) {
  Numbers numbers;
  for (const auto& [number, log] : loaded.games) numbers.push_back(value_of(number));
  return numbers;
}

std::vector<Numbers> timed_pages(Database& database) {
  std::vector<Numbers> pages;
  for (std::optional after = GameNumber{0}; after;) {
    const Loaded loaded = database.load({.timed_games_after = after});
    pages.push_back(games_in(loaded));
    after = loaded.more_timed_games_after;
  }
  return pages;
}

TEST_CASE_FIXTURE(SampleDatabase, "start-up and the timed pages take no more steps as games lie dormant") {
  create({11, 12}, {.kind = GameKind::paired});
  create({11, 12}, timed);
  const auto start = [&] {
    CHECK(games_in(database.recover().unfinished) == Numbers{1});
    CHECK(timed_pages(database) == std::vector<Numbers>{{2}});
  };
  write_and_compact();
  start();
  const auto steps = steps_of(start);
  for (int game = 0; game < 500; ++game) {
    create({11, 12}, untimed);
    create({11, std::nullopt}, timed);
    add(create({11, 12}, timed), event::Ended{});
  }
  write_and_compact();
  CHECK(steps_of(start) <= steps);
}

TEST_CASE_FIXTURE(SampleDatabase, "a page is small in games and in events, and the next goes on") {
  for (int game = 1; game <= 3; ++game) add_long_game(6000, timed);
  for (int game = 4; game <= 150; ++game) create({11, 12}, timed);
  write_and_compact();
  const std::vector<Numbers> pages = timed_pages(database);
  REQUIRE(pages.size() == 3);
  CHECK(pages[0] == Numbers{1, 2});
  CHECK((pages[1].size() == 100 && pages[2].size() == 48));
  for (const Numbers& page : pages) {
    const Loaded idle = database.load({.idle_before_unix_ms = 1});
    CHECK(games_in(idle) == page);
    CHECK(idle.more_idle_games == (page != pages.back()));
    for (const std::int64_t game : page) add(game, event::Ended{});
    write();
  }
}

TEST_CASE_FIXTURE(SampleDatabase, "damaged games hold up neither kind of page") {
  for (int game = 1; game <= 151; ++game) create({11, 12}, timed);
  write_and_compact();
  damage_games("number <= 150");
  CHECK(database.load({.idle_before_unix_ms = 1}).more_idle_games);
  CHECK(games_in(database.load({.idle_before_unix_ms = 1})) == Numbers{151});
  CHECK(timed_pages(database) == std::vector<Numbers>{{151}});
}

TEST_CASE_FIXTURE(SampleDatabase, "a login and a timed page see the journal, and write nothing") {
  batch.players.push_back({{player_id(20), "Ada"}, "token"});
  create({20, 11}, timed);
  create({11, 20}, timed);
  create({11, std::nullopt}, timed);
  write_and_compact();
  add(1, event::Ended{});
  add(2, event::Moved{});
  add(3, event::Joined{PlayerNumber{20}});
  create({20, 12}, timed);
  write();
  const auto changes = backend->rows_written();
  const Loaded loaded = database.load({.logins = {"token"}});
  CHECK(games_in(loaded) == Numbers{2, 3, 4});
  CHECK(loaded.games.at(GameNumber{2}).size() == 2);
  CHECK(timed_pages(database) == std::vector<Numbers>{{2, 3, 4}});
  CHECK(backend->rows_written() == changes);
}

TEST_CASE_FIXTURE(SqliteSample, "a login that fails at any step loads nothing, and the next one all" *
                                    doctest::skip(on_postgres())) {
  batch.players.push_back({{player_id(20), "Ada"}, "token"});
  create({20, 11}, untimed);
  write_and_compact();
  create({12, 20}, untimed);
  write();
  const Wanted wanted{.logins = {"token"}};
  sqlite3* handle = connection().handle().getHandle();
  const auto interrupt_at_zero = [](void* counter) { return --*static_cast<int*>(counter) == 0 ? 1 : 0; };
  int failures = 0;
  for (int step = 1, steps_left = 0; steps_left <= 0; ++step) {
    steps_left = step;
    sqlite3_progress_handler(handle, 1, interrupt_at_zero, &steps_left);
    Loaded loaded = database.load(wanted);
    sqlite3_progress_handler(handle, 0, nullptr, nullptr);
    if (!loaded.failed.empty()) {
      ++failures;
      REQUIRE(loaded.failed.logins == wanted.logins);
      REQUIRE((loaded.logins.empty() && loaded.players.empty() && loaded.games.empty()));
      loaded = database.load(wanted);
    }
    REQUIRE(games_in(loaded) == Numbers{1, 2});
  }
  CHECK(failures > 10);
}

TEST_CASE_FIXTURE(SampleDatabase, "a login goes on without a damaged game") {
  batch.players.push_back({{player_id(20), "Ada"}, "token"});
  for (int game = 1; game <= 2; ++game) create({20, 11}, untimed);
  write_and_compact();
  damage_games("number = 1");
  const Loaded loaded = database.load({.logins = {"token"}});
  CHECK((loaded.failed.empty() && loaded.logins.size() == 1));
  CHECK(games_in(loaded) == Numbers{2});
}

// While it lives, the disk fails every read of a page that holds `failing_text`.
class FailingDisk {
 public:
  static constexpr std::string_view failing_text = "A name on a bad sector";

  FailingDisk() { replace_reads(reinterpret_cast<sqlite3_syscall_ptr>(read)); }
  ~FailingDisk() { replace_reads(nullptr); }

 private:
  static ssize_t read(int file, void* buffer, std::size_t size, off_t offset) {
    const ssize_t got = pread(file, buffer, size, offset);
    if (got <= 0 ||
        std::string_view(static_cast<char*>(buffer), got).find(failing_text) == std::string::npos) {
      return got;
    }
    errno = EIO;
    return -1;
  }

  static void replace_reads(sqlite3_syscall_ptr with) {
    sqlite3_vfs* vfs = sqlite3_vfs_find(nullptr);
    for (const char* name : {"pread", "pread64"}) {
      if (vfs->xGetSystemCall(vfs, name) != nullptr) vfs->xSetSystemCall(vfs, name, with);
    }
  }
};

TEST_CASE_FIXTURE(SqliteSample,
                  "a read that the disk fails is not taken for damage" * doctest::skip(on_postgres())) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::temp_directory_path() / fmt::format("inarow-disk-test-{}", getpid());
  const std::string path = folder / "inarow.db";
  fs::create_directory(folder);
  // The opponent's row is on a page of its own, far from those that a start reads.
  for (int number = 20; number <= 1000; ++number) {
    batch.players.push_back(
        {{player_id(number), std::string(number == 500 ? FailingDisk::failing_text : "Someone")},
         std::to_string(number)});
  }
  create({20, 500}, timed);
  create({20, 21}, timed);
  write_and_compact();
  connection().run("VACUUM INTO ?", path);
  {
    const FailingDisk failing;
    CHECK_THROWS_WITH(sqlite::open_file(path), doctest::Contains("cannot be used"));
  }
  sqlite::Connection(path, SQLite::OPEN_READWRITE)
      .run_script("CREATE TABLE padding AS SELECT zeroblob(17 << 20)");
  const auto stored = sqlite::open_file(path);
  stored->recover();
  {
    const FailingDisk failing;
    const Loaded loaded = stored->load({.logins = {"20", "21"}});
    CHECK(loaded.failed.logins == std::vector<std::string>{"20"});
    CHECK(games_in(loaded) == Numbers{2});
    // A page gives up on the game in the end.
    for (int attempt = 0; attempt < 3; ++attempt) {
      CHECK(stored->load({.timed_games_after = GameNumber{0}}).failed.timed_games_after);
    }
    CHECK(timed_pages(*stored) == std::vector<Numbers>{{2}});
  }
  CHECK(games_in(stored->load({.logins = {"20"}})) == Numbers{1, 2});
  fs::remove_all(folder);
}

}  // namespace
}  // namespace inarow::testing
