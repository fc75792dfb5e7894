// Erasure and bans among many players: the file's bytes, and rankings that are kept in memory.
#include <doctest/doctest.h>
#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "server/store/sqlite/open.hpp"
#include "tests/server/dice.hpp"
#include "tests/store/sample_database.hpp"

namespace inarow::testing {
namespace {

namespace fs = std::filesystem;

void erase(Batch& batch, std::int64_t player, std::string name) {
  batch.players.push_back({.player = {.id = player_id(player), .name = "Erased player", .erased = true},
                           .changes_rankings = true});
  batch.names.push_back({PlayerNumber{player}, "Erased player", std::move(name)});
}

bool holds(const fs::path& file, std::string_view text) {
  std::ostringstream bytes;
  bytes << std::ifstream(file).rdbuf();
  return bytes.view().find(text) != std::string_view::npos;
}

// It takes this many entries in a random order for SQLite to leave stale copies of some.
TEST_CASE("no erased name is left in the file or its WAL, even where SQLite has moved its row" *
          doctest::skip(on_postgres())) {
  constexpr int players = 1000;
  constexpr int tournaments = 200;
  const fs::path folder = fs::temp_directory_path() / fmt::format("inarow-erasure-test-{}", getpid());
  fs::create_directories(folder);
  const auto database = sqlite::open_file(folder / "inarow.db");
  database->recover();

  Dice dice(1);
  const auto name_of_player = [](std::int64_t player) {
    return fmt::format("{} {}", player % 2 == 0 ? "Vanishes" : "Stays", player);
  };
  Batch batch;
  for (std::int64_t player = 11; player < 11 + players; ++player)
    batch.players.push_back({{player_id(player), name_of_player(player)}});
  for (std::int64_t number = 1; number <= tournaments; ++number) {
    const TournamentId id{TournamentNumber{number}, sample_secret};
    batch.add({id.number, 0, event::Announced{.id = id, .name = "Cup", .host = PlayerNumber{11}}});
    for (int sequence = 1; sequence <= 100; ++sequence) {
      const std::int64_t player = 11 + dice.below(players);
      batch.add({id.number, sequence,
                 event::Entered{.player = PlayerNumber{player}, .name = name_of_player(player)}});
    }
  }
  database->write(std::exchange(batch, {}), 1);
  REQUIRE(holds(folder / "inarow.db-wal", "Vanishes"));

  for (std::int64_t player = 12; player < 11 + players; player += 2)
    erase(batch, player, name_of_player(player));
  database->write(batch, 2);
  CHECK_FALSE(holds(folder / "inarow.db", "Vanishes"));
  CHECK_FALSE(holds(folder / "inarow.db-wal", "Vanishes"));
  CHECK(holds(folder / "inarow.db", "Stays"));
  fs::remove_all(folder);
}

TEST_CASE_FIXTURE(SampleDatabase, "an erasure reaches a title and a roster, even ones from its own batch") {
  add_to_cup(event::Announced{.id = cup,
                              .name = "Ada's cup",
                              .host = PlayerNumber{11},
                              .roster = {{"Ada L.", "one"}, {"Bo", "two"}}});
  add_to_cup(event::Entered{PlayerNumber{11}, 0, "Ada L."});
  add_to_cup(event::Entered{PlayerNumber{12}, 1, "Bo"});
  SUBCASE("in a later batch") { write(); }
  SUBCASE("in the same batch") {}
  batch.names.push_back({PlayerNumber{12}, "Renamed"});
  erase(batch, 11, "Ada");
  write();
  const TournamentLog log = database.load({.tournaments = {cup}}).tournaments.at(cup.number);
  const auto& announced = std::get<event::Announced>(log.at(0));
  CHECK(announced.name == "Tournament");
  CHECK(announced.roster.at(0).name == "Erased player 1");
  CHECK(announced.roster.at(1).name == "Bo");
  CHECK(std::get<event::Entered>(log.at(1)).name == "Erased player");
  CHECK(std::get<event::Entered>(log.at(2)).name == "Bo");
}

TEST_CASE_FIXTURE(SampleDatabase,
                  "a large ranking, which is kept for a minute, loses a banned or erased player at once") {
  constexpr std::int64_t best = 1500;
  for (std::int64_t player = 20; player <= best; ++player) {
    batch.players.push_back(
        {{player_id(player), "Rated", false, {{Rules{}, {.value = static_cast<double>(player)}}}}});
  }
  const auto set_banned = [&](bool banned) {
    batch.players.push_back(
        {.player = {.id = player_id(best), .name = "Rated", .banned = banned}, .changes_rankings = true});
  };
  const auto rank_of_fifth = [&] {
    write();
    return database.profile(player_id(best - 4), 0).ratings.at(0).rank;
  };
  CHECK(rank_of_fifth() == 5);
  set_banned(true);
  CHECK(rank_of_fifth() == 4);
  erase(batch, best - 1, "Rated");
  CHECK(rank_of_fifth() == 3);
  const LeaderPage first = database.leaderboard({.limit = 1, .player = player_id(best)}, 0);
  CHECK(first.leaders.at(0).player.id == player_id(best - 2));
  CHECK_FALSE(first.player);
  set_banned(false);
  CHECK(rank_of_fifth() == 4);
}

}  // namespace
}  // namespace inarow::testing
