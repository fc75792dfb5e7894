// Careless clients on a bad network, a failing disk and a machine that stalls. INAROW_SEED=N replays one
// seed.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cstdlib>

#include "server/play/tournaments/tournament_state.hpp"
#include "tests/server/announcements.hpp"
#include "tests/server/audit.hpp"
#include "tests/server/careless_clients.hpp"
#include "tests/server/fairness.hpp"

namespace inarow::testing {
namespace {

using namespace std::chrono_literals;

constexpr int steps = 1500;
constexpr std::uint64_t full_run_seeds = 300;
#ifdef NDEBUG
constexpr std::uint64_t seeds = full_run_seeds;
#else
constexpr std::uint64_t seeds = 25;
#endif

// Deliberate faults, to show that the audits can fail.
enum class Defect : std::uint8_t { none, tells_before_commit, overlooks_pauses };

class World {
 public:
  World(std::uint64_t seed, Defect defect) : defect_(defect), rig_({}, seed), dice_(seed) {
    rig_.tells_before_commit = defect == Defect::tells_before_commit;
    rig_.on_hand_over = [this](const Batch& batch) {
      fairness_.check(batch);
      logins_wanted_ = batch.wanted.logins;
    };
    rig_.on_write = [this](const Batch& /*batch*/) { fairness_.written(); };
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
    sightings.insert(fairness_.sightings().begin(), fairness_.sightings().end());
    return sightings;
  }

 private:
  void hear(ConnectionId connection, const Heard& message) {
    audit_.hear(connection, message);
    announcements_.hear(message);
    fairness_.hear(connection, message);
    clients_.hear(connection, message);
  }

  void act() {
    const int roll = dice_.below(1000);
    if (roll < 4) return crash();
    if (roll < 6) return jump_date();
    if (roll < 14) return pause(some_time());
    if (roll < 55) return pass(some_time());
    if (roll < 80) return finish_a_search();
    const std::vector<ConnectionId> open = clients_.connections();
    if (open.size() < 3 || (roll < 110 && open.size() < 8)) return clients_.open_tab(rig_.connect());
    const ConnectionId connection = dice_.any(open);
    if (roll < 125) return close_tab(connection);
    if (rig_.is_paused(connection)) return;
    const std::string request = clients_.next_request(connection);
    fairness_.said(connection, Heard(request));
    rig_.say(connection, request);
  }

  Duration some_time() { return Millis(dice_.below(dice_.chance(85) ? 2000 : 400'000)); }

  void pass(Duration time) {
    fairness_.pass(time, rig_.is_committing(), rig_.service().storage_works());
    rig_.pass(time);
  }

  void pause(Duration time) {
    fairness_.pause(time);
    if (defect_ == Defect::overlooks_pauses) return rig_.pass(time);
    rig_.pause(time);
  }

  void jump_date() {
    const std::chrono::days jump(dice_.below(61) - 30);
    rig_.shift_date(jump);
    if (jump < 0h) date_set_back_ -= jump;
  }

  void close_tab(ConnectionId connection) {
    rig_.disconnect(connection);
    clients_.close_tab(connection);
    fairness_.closed(connection);
  }

  // Some searches starve, and some come back with a taken cell, or a choice that is not open.
  void finish_a_search() {
    if (rig_.searches.empty()) return;
    const SearchJob job = rig_.searches.front();
    rig_.searches.pop_front();
    if (dice_.chance(20)) return;
    const Cell cell{dice_.below(3), dice_.below(3)};
    rig_.service().searched(
        {job.game, job.ticket, cell, dice_.chance(30), static_cast<Choice>(dice_.below(3))}, rig_.now());
  }

  void disturb_disk() {
    if (dice_.chance(2)) rig_.fail();
    if (dice_.chance(10)) rig_.write();
    if (!dice_.chance(rig_.service().storage_works() ? 50 : 15)) return;
    if (dice_.chance(logins_wanted_.empty() ? 10 : 30) && rig_.service().storage_works()) return fail_reads();
    rig_.commit();
  }

  void fail_reads() {
    const std::vector<std::string> tokens = logins_wanted_;
    rig_.commit_without_reading();
    // What happened before the failure is judged first.
    rig_.flush();
    for (const std::string& token : tokens) fairness_.login_failed(token);
  }

  void crash() {
    clients_.close_all_tabs();
    fairness_.crash();
    rig_.crash();
    audit_.check(rig_.disk());
  }

  void wind_down() {
    rig_.settle();
    for (const ConnectionId connection : clients_.connections()) {
      expect(!rig_.is_paused(connection), "a request is unanswered");
      close_tab(connection);
    }
    wait(36h);
    expect_only_tournaments_in_memory();

    // Long enough for any tournament to expire, even one that is dated in the future.
    wait(std::chrono::days(30) + date_set_back_);
    audit_.check(rig_.disk());
    expect(rig_.database().recover().unfinished.tournaments.empty(), "a tournament never ended");
    for (const auto& [number, log] : rig_.disk().load_everything({}).games) {
      const auto is_ending = [](const GameEvent& event) {
        return std::holds_alternative<event::Ended>(event);
      };
      expect(std::ranges::any_of(log, is_ending), "a game never ended");
    }
    wait(1h);
    expect_only_tournaments_in_memory();
  }

  void wait(Duration time) {
    constexpr int slices = 30;
    for (int slice = 0; slice < slices; ++slice) {
      rig_.settle();
      pass(time / slices);
    }
    rig_.settle();
  }

  void expect_only_tournaments_in_memory() {
    std::set<PlayerNumber> taking_part;
    for (const auto& [number, log] : rig_.database().recover().unfinished.tournaments) {
      const TournamentState tournament = TournamentState::replay(log);
      taking_part.insert(tournament.origin().host);
      for (const Entrant& entrant : tournament.entrants()) taking_part.insert(entrant.player);
    }
    const Census left = rig_.service().census();
    expect(left.rooms == 0 && left.seeks == 0 && left.timers == 0, "rooms, seeks or timers were left behind");
    expect(left.players == taking_part.size(), "players were left in memory");
  }

  Defect defect_;
  Rig rig_;
  Audit audit_;
  Announcements announcements_;
  Fairness fairness_;
  std::vector<std::string> logins_wanted_;  // by the batch being committed
  Duration date_set_back_{};
  Dice dice_;
  CarelessClients clients_{dice_};
};

TEST_CASE("simulated drops, duplicates, stalls, failures, jumps of the date and crashes cost nobody") {
  const char* chosen = std::getenv("INAROW_SEED");
  const std::uint64_t first = chosen != nullptr ? std::stoull(chosen) : 1;
  Sightings sightings;
  for (std::uint64_t seed = first; seed < first + (chosen != nullptr ? 1 : seeds); ++seed) {
    try {
      World world(seed, Defect::none);
      for (const auto& [what, count] : world.run()) sightings[what] += count;
    } catch (const std::exception& violation) {
      FAIL(fmt::format("INAROW_SEED={}: {}", seed, violation.what()));
    }
  }
  // Only a full run meets the rarest of these.
  if (chosen != nullptr || seeds < full_run_seeds) return;

  std::vector<std::string> expected{"a rename",
                                    "a removed entrant",
                                    "a cancelled tournament",
                                    "a complete tournament",
                                    "a game with an opening",
                                    "a held commit",
                                    "a swap at three marks",
                                    "a swap at five marks",
                                    "a failed login during a game",
                                    "a take-back",
                                    "an accepted challenge",
                                    "declined",
                                    "lapsed",
                                    "no_first_move",
                                    "offline",
                                    "idle",
                                    "tournament_ended"};
  for (const std::string_view reason : words_of(Reason{})) expected.emplace_back(reason);
  for (const std::string& what : expected) {
    INFO(what);
    CHECK(sightings[what] > 0);
  }
}

int seeds_caught(Defect defect, std::string_view violation_start) {
  int caught = 0;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    try {
      World(seed, defect).run();
    } catch (const std::runtime_error& violation) {
      if (std::string_view(violation.what()).starts_with(violation_start)) ++caught;
    }
  }
  return caught;
}

TEST_CASE("the simulation catches a server that tells before it commits") {
  CHECK(seeds_caught(Defect::tells_before_commit, "an announced") >= 5);
}

TEST_CASE("the simulation catches a server that overlooks its own pauses") {
  CHECK(seeds_caught(Defect::overlooks_pauses, "a side was charged for downtime") >= 7);
}

}  // namespace
}  // namespace inarow::testing
