// Careless clients on a bad network and a failing disk. INAROW_SEED=N replays one seed.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cstdlib>

#include "tests/server/announcements.hpp"
#include "tests/server/audit.hpp"
#include "tests/server/careless_clients.hpp"

namespace inarow::testing {
namespace {

using namespace std::chrono_literals;

constexpr int steps = 1500;
#ifdef NDEBUG
constexpr std::uint64_t seeds = 300;
#else
constexpr std::uint64_t seeds = 25;
#endif

class World {
 public:
  World(std::uint64_t seed, bool tells_before_commit) : rig_({}, seed), dice_(seed) {
    rig_.tells_before_commit = tells_before_commit;
    rig_.on_send = [this](ConnectionId connection, std::string_view text) { hear(connection, Heard(text)); };
  }

  // Returns the reasons that games ended for, and the other things that were seen to happen.
  Sightings run() {
    for (int step = 0; step < steps; ++step) {
      act();
      if (dice_.chance(60)) rig_.flush();
      if (rig_.is_committing()) disturb_disk();
    }
    wind_down();
    Sightings sightings = announcements_.sightings();
    sightings.insert(audit_.reasons().begin(), audit_.reasons().end());
    return sightings;
  }

 private:
  void hear(ConnectionId connection, const Heard& message) {
    audit_.hear(connection, message);
    announcements_.hear(message);
    clients_.hear(connection, message);
  }

  void act() {
    const int roll = dice_.below(1000);
    if (roll < 4) return crash();
    if (roll < 50) return rig_.pass(Millis(dice_.below(dice_.chance(90) ? 2000 : 200'000)));
    if (roll < 80) return finish_a_search();
    const std::vector<ConnectionId> open = clients_.connections();
    if (open.size() < 3 || (roll < 110 && open.size() < 8)) return clients_.open_tab(rig_.connect());
    const ConnectionId connection = dice_.any(open);
    if (roll < 125) return close_tab(connection);
    if (!rig_.is_paused(connection)) rig_.say(connection, clients_.next_request(connection));
  }

  void close_tab(ConnectionId connection) {
    rig_.disconnect(connection);
    clients_.close_tab(connection);
  }

  // Some searches starve, and some come back with a taken cell.
  void finish_a_search() {
    if (rig_.searches.empty()) return;
    const SearchJob job = rig_.searches.front();
    rig_.searches.pop_front();
    if (dice_.chance(20)) return;
    const Cell cell{dice_.below(3), dice_.below(3)};
    rig_.service().searched({job.game, job.ticket, cell, dice_.chance(30)}, rig_.now());
  }

  void disturb_disk() {
    if (dice_.chance(2)) rig_.fail();
    if (dice_.chance(10)) rig_.write();
    if (dice_.chance(rig_.service().storage_works() ? 50 : 15)) rig_.commit();
  }

  void crash() {
    clients_.close_all_tabs();
    rig_.crash();
    audit_.check(rig_);
  }

  void wind_down() {
    rig_.settle();
    for (const ConnectionId connection : clients_.connections()) {
      expect(!rig_.is_paused(connection), "a request is unanswered");
      close_tab(connection);
    }
    for (int day = 0; day < 12; ++day) {
      rig_.settle();
      rig_.pass(24h);
    }
    rig_.settle();
    audit_.check(rig_);

    const Census left = rig_.service().census();
    expect(left.rooms == 0 && left.seeks == 0 && left.timers == 0, "rooms, seeks or timers were left behind");
    const Loaded unfinished = rig_.database().recover().unfinished;
    expect(unfinished.games.empty(), "a game never ended");
    // A paused tournament waits for its host, and keeps its players in memory.
    const bool paused = !unfinished.tournaments.empty();
    expect(paused || left.players == 0, "players were left in memory");
  }

  Rig rig_;
  Audit audit_;
  Announcements announcements_;
  Dice dice_;
  CarelessClients clients_{dice_};
};

TEST_CASE("simulated drops, duplicates, time-outs, failed commits and crashes lose nothing") {
  const char* chosen = std::getenv("INAROW_SEED");
  const std::uint64_t first = chosen != nullptr ? std::stoull(chosen) : 1;
  Sightings sightings;
  for (std::uint64_t seed = first; seed < first + (chosen != nullptr ? 1 : seeds); ++seed) {
    try {
      World world(seed, false);
      for (const auto& [what, count] : world.run()) sightings[what] += count;
    } catch (const std::exception& violation) {
      FAIL(fmt::format("INAROW_SEED={}: {}", seed, violation.what()));
    }
  }
  if (chosen != nullptr) return;

  std::vector<std::string> expected{"a rename", "a removed entrant", "a cancelled tournament",
                                    "a complete tournament", "a game with an opening"};
  for (const std::string_view reason : words_of(Reason{})) expected.emplace_back(reason);
  for (const std::string& what : expected) {
    INFO(what);
    CHECK(sightings[what] > 0);
  }
}

TEST_CASE("the simulation catches a server that tells before it commits") {
  int caught = 0;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    try {
      World(seed, true).run();
    } catch (const std::runtime_error& violation) {
      if (std::string_view(violation.what()).starts_with("an announced")) ++caught;
    }
  }
  CHECK(caught >= 8);
}

}  // namespace
}  // namespace inarow::testing
