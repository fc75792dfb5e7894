// Three nodes that die, pause and are cut off, on a bus that loses and delays. INAROW_SEED=N replays one
// seed, and INAROW_CLUSTER_SEEDS=N runs that many.
#include <doctest/doctest.h>
#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <cstdlib>

#include "tests/server/audit.hpp"
#include "tests/server/careless_clients.hpp"
#include "tests/server/cluster/machine.hpp"
#include "tests/server/cluster/punctual_player.hpp"

namespace inarow::testing {
namespace {

using namespace std::chrono_literals;

#ifdef NDEBUG
constexpr std::uint64_t cluster_seeds = 30;
#else
constexpr std::uint64_t cluster_seeds = 2;
#endif

class SimulatedCluster {
 public:
  SimulatedCluster(std::uint64_t seed, bool has_fence) : world_(seed) {
    spdlog::set_level(spdlog::level::off);
    world_.database.has_fence = has_fence;
    world_.on_send = [this](ConnectionId connection, std::string_view text) {
      hear(connection, Heard(text));
    };
    world_.on_close = [this](ConnectionId connection) { forget(connection); };
    for (auto& machine : machines_) restart(machine);
  }
  ~SimulatedCluster() { spdlog::set_level(spdlog::level::info); }

  Sightings run() {
    constexpr int faults = 14;
    for (int fault = 0; fault < faults; ++fault) {
      play_for(Millis(dice_.below(5000)));
      cause_fault();
    }
    play_for(15s);
    expect_mended();
    audit_.check(world_.database.disk);
    expect_punctual_games_were_played_out();
    return world_.sightings;
  }

 private:
  static constexpr Millis tick{25};

  void play_for(Duration time) {
    for (; time > 0s; time -= tick) {
      for (PunctualPlayer& player : punctual_) act_punctually(player);
      if (dice_.chance(40)) act_carelessly();
      if (dice_.chance(2)) ask_question();
      for (auto& machine : machines_) {
        machine->take_turn();
        if (machine->has_exited()) restart(machine);
      }
      world_.schedule.pass(tick);
    }
  }

  // Faults

  void cause_fault() {
    const auto leads = [](const auto& machine) { return machine->node().census().leads; };
    const auto leader = std::ranges::find_if(machines_, leads);
    auto& victim = leader != machines_.end() && dice_.chance(60) ? *leader : dice_.any(machines_);
    const Millis length(dice_.below(7000));
    const Instant until = world_.schedule.now() + length;
    if (!victim->is_running()) return;
    switch (dice_.below(11)) {
      case 0: return restart(victim);
      case 1: return victim->terminate();
      case 2: return victim->pause(length);
      case 3:
      case 4: return victim->pause_unawares(length);
      case 5: return victim->cut_off_from_database(length);
      case 6: world_.bus.cut_off_until[victim->id()] = until; return;
      case 7: world_.bus.slow_until = until; return;
      case 8: world_.bus.lossy_until = until; return;
      case 9:
        for (const auto& machine : machines_) machine->cut_off_from_database(length);
        return;
      default:
        for (const auto& machine : machines_) world_.bus.cut_off_until[machine->id()] = until;
    }
  }

  void restart(std::shared_ptr<Machine>& machine) {
    if (machine) {
      for (const ConnectionId connection : machine->connections()) forget(connection);
      std::erase(unanswered_by_, machine->id());
    }
    machine = std::make_shared<Machine>(world_, ++last_node_);
  }

  // Clients

  // As a balancer that checks nothing, but tries again when a node does not accept.
  std::optional<ConnectionId> connect() {
    Machine& machine = *dice_.any(machines_);
    if (!machine.is_reading(0)) return std::nullopt;
    machine.connect(++last_connection_);
    hosts_[last_connection_] = &machine;
    return last_connection_;
  }

  void forget(ConnectionId connection) {
    hosts_.erase(connection);
    careless_.close_tab(connection);
    for (PunctualPlayer& player : punctual_) {
      if (player.connection == connection) player.connection.reset();
    }
  }

  void hear(ConnectionId connection, const Heard& message) {
    audit_.hear(connection, message);
    careless_.hear(connection, message);
    for (PunctualPlayer& player : punctual_) {
      if (player.connection == connection) player.hear(message);
    }
    const bool is_on_follower = !hosts_.at(connection)->node().census().leads;
    if (is_on_follower && message.text("reason") == "time")
      ++world_.sightings["a flag fall told by a follower"];
  }

  void act_punctually(PunctualPlayer& player) {
    if (!player.connection) {
      if (const auto connection = connect()) player.begin(*connection);
      return;
    }
    Machine& host = *hosts_.at(*player.connection);
    if (!host.is_reading(*player.connection) || dice_.chance(50)) return;
    if (const auto request = player.next_request(world_.schedule.now()))
      host.say(*player.connection, *request);
  }

  void act_carelessly() {
    const std::vector<ConnectionId> open = careless_.connections();
    if (open.size() < 6) {
      if (const auto connection = connect()) careless_.open_tab(*connection);
      return;
    }
    const ConnectionId connection = dice_.any(open);
    Machine& host = *hosts_.at(connection);
    if (!host.is_reading(connection)) return;
    if (dice_.chance(2)) return host.disconnect(connection);
    host.say(connection, careless_.next_request(connection));
  }

  void ask_question() {
    Machine& machine = *dice_.any(machines_);
    if (!machine.is_reading(0) || careless_.tournaments().empty()) return;
    const auto tournament = parse_id_as<TournamentId>(careless_.tournaments().back()).value();
    unanswered_by_.push_back(machine.id());
    machine.node().ask(TournamentQuestion{tournament},
                       [this, &machine](const std::optional<Findings>& found) {
                         unanswered_by_.erase(std::ranges::find(unanswered_by_, machine.id()));
                         if (found && found->tournament && !machine.node().census().leads)
                           ++world_.sightings["a follower's answer"];
                       });
  }

  // Checks

  void expect_mended() {
    const int finished = punctual_.front().games_finished();
    const std::size_t unanswered = unanswered_by_.size();
    play_for(5s);
    expect(punctual_.front().games_finished() > finished, "play did not come back");
    expect(std::min(unanswered, unanswered_by_.size()) == 0, "a question was never answered");
    int leaders = 0;
    for (const auto& machine : machines_) {
      expect(machine->node().health() == Health::ready, "a node did not become ready");
      leaders += machine->node().census().leads ? 1 : 0;
    }
    expect(leaders == 1, "there is not one leader");
  }

  void expect_punctual_games_were_played_out() {
    for (const auto& [number, log] : world_.database.disk.load_everything({}).games) {
      const auto* ended = std::get_if<event::Ended>(&log.back());
      if (ended == nullptr || !is_punctual(std::get<event::Created>(log.front()).settings)) continue;
      expect(ended->reason == Reason::line,
             fmt::format("a punctual game ended by {}", name_of(ended->reason)));
    }
  }

  Surroundings world_;
  Dice& dice_ = world_.dice;
  Audit audit_;
  CarelessClients careless_{dice_};
  std::array<PunctualPlayer, 2> punctual_;
  std::array<std::shared_ptr<Machine>, 3> machines_;
  std::map<ConnectionId, Machine*> hosts_;
  std::vector<NodeId> unanswered_by_;
  NodeId last_node_ = 0;
  ConnectionId last_connection_ = 0;
};

TEST_CASE("simulated deaths, pauses, partitions and a bad bus cost a cluster's players nothing") {
  const char* chosen = std::getenv("INAROW_SEED");
  const std::uint64_t first = chosen != nullptr ? std::stoull(chosen) : 1;
  const char* count = std::getenv("INAROW_CLUSTER_SEEDS");
  const std::uint64_t end = first + (count != nullptr    ? std::stoull(count)
                                     : chosen != nullptr ? 1
                                                         : cluster_seeds);
  Sightings sightings;
  for (std::uint64_t seed = first; seed < end; ++seed) {
    try {
      for (const auto& [what, times] : SimulatedCluster(seed, true).run()) sightings[what] += times;
    } catch (const std::exception& violation) {
      FAIL_CHECK(fmt::format("INAROW_SEED={}: {}", seed, violation.what()));
    }
  }
  // Only a full run meets all of these.
  if (end - first < 30) return;
  for (const std::string what :
       {"a takeover", "a lease given up", "a write stopped by the fence", "an interrupted connection",
        "a flag fall told by a follower", "a follower's answer"}) {
    INFO(what);
    CHECK(sightings[what] > 0);
  }
}

// The same seeds pass with the fence.
TEST_CASE("the cluster's simulation catches a broken fence") {
  constexpr int enough = 3;
  int caught = 0;
  for (std::uint64_t seed = 1; seed <= 10 && caught < enough; ++seed) {
    try {
      SimulatedCluster(seed, false).run();
    } catch (const std::exception& violation) {
      const std::string_view what = violation.what();
      if (what.starts_with("an announced") || what.starts_with("a stored")) ++caught;
    }
  }
  CHECK(caught == enough);
}

}  // namespace
}  // namespace inarow::testing
