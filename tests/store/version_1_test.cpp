// What the upgrade works out that version 1 did not store. tests/e2e checks all that it did store.
#include <doctest/doctest.h>
#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>

#include "server/store/sqlite/open.hpp"
#include "server/store/sqlite/version_1/conversion.hpp"
#include "tests/store/sample_database.hpp"

namespace inarow::testing {
namespace {

namespace fs = std::filesystem;
namespace old = sqlite::version_1;

struct UpgradedFixture {
  UpgradedFixture() {
    fs::create_directory(folder);
    fs::copy_file("tests/e2e/fixtures/version-1.sqlite", folder / "inarow.db");
    database = sqlite::open_file(folder / "inarow.db");
    recovered = database->recover();
  }
  ~UpgradedFixture() {
    database.reset();
    fs::remove_all(folder);
  }

  fs::path folder = fs::temp_directory_path() / fmt::format("inarow-upgrade-test-{}", getpid());
  std::unique_ptr<Database> database;
  Recovered recovered;
};

// In the fixture, games 1 and 2 are rated, 3 is 100×100, and 5 to 8 were forfeited while 4 was being played.
constexpr PlayerNumber zoe{4};

TEST_CASE_FIXTURE(UpgradedFixture, "upgraded games are listed by end, and with filters") {
  const PlayerId id = recovered.unfinished.players.at(zoe).id;
  CHECK(all_pages(*database, {.limit = 3, .order = GameOrder::ended}) == Numbers{4, 8, 7, 6, 5, 3, 2, 1});
  CHECK(all_pages(*database, {.player = id, .order = GameOrder::ended}) == Numbers{4, 6, 5, 3, 2, 1});
  CHECK(all_pages(*database, {.variant = Rules{100, 100, Rule::exact}}) == Numbers{3});
  CHECK(all_pages(*database, {.rated = true}) == Numbers{2, 1});
  CHECK(all_pages(*database, {.player = id, .result = PlayerResult::drew}) == Numbers{2});
}

TEST_CASE_FIXTURE(UpgradedFixture, "an upgraded rating is dated by its last game") {
  const GameId last = database->games({.rated = true}).games.at(0).game;
  const GameLog log = database->load({.games = {last}}).games.at(last.number);
  const std::int64_t ended = std::get<event::Ended>(log.back()).unix_ms;
  CHECK(ended >= std::get<event::Moved>(log.at(log.size() - 2)).unix_ms);
  CHECK(recovered.unfinished.players.at(zoe).ratings.at(0).unix_ms == ended);
}

TEST_CASE("a version 1 game ends at its last move, plus what the side to move then used of its clock") {
  const std::vector<old::GameEvent> log{
      old::Created{.settings = {.time = old::TimeControl{5000}}, .unix_ms = 1000},
      old::Moved{.remaining_ms = 4000, .unix_ms = 2000}, old::Moved{.remaining_ms = 3000, .unix_ms = 4000},
      old::Ended{.remaining_ms = {1500, 3000}}};
  CHECK(old::to_entries(log).back().unix_ms == 6500);
}

}  // namespace
}  // namespace inarow::testing
