// Two simulated nodes, in the faults that need exact timing.
#include <doctest/doctest.h>
#include <spdlog/spdlog.h>

#include "tests/server/cluster/machine.hpp"

namespace inarow::testing {
namespace {

using namespace std::chrono_literals;

// Each has one player.
struct TwoNodes {
  static constexpr ConnectionId on_leader = 1;
  static constexpr ConnectionId on_follower = 2;

  TwoNodes() {
    spdlog::set_level(spdlog::level::off);
    world.on_send = [this](ConnectionId connection, std::string_view text) {
      heard[connection].push_back(Heard(text).text("type"));
    };
    world.on_close = [this](ConnectionId connection) { heard[connection].emplace_back("closed"); };
    leader->connect(on_leader);
    leader->say(on_leader, R"({"type":"hello"})");
    run_for(500ms);
    follower = std::make_shared<Machine>(world, 2);
    follower->connect(on_follower);
    follower->say(on_follower, R"({"type":"hello"})");
    run_for(1s);
  }
  ~TwoNodes() { spdlog::set_level(spdlog::level::info); }

  void run_for(Duration time) {
    for (; time > 0s; time -= 25ms) {
      leader->take_turn();
      if (follower) follower->take_turn();
      world.schedule.pass(25ms);
    }
  }

  using Types = std::vector<std::string>;

  Surroundings world{1};
  std::map<ConnectionId, Types> heard;
  std::shared_ptr<Machine> leader = std::make_shared<Machine>(world, 1);
  std::shared_ptr<Machine> follower;
};

TEST_CASE_FIXTURE(TwoNodes, "a hello that comes before there is a leader waits for one") {
  CHECK(heard[on_leader] == Types{"welcome"});
  CHECK(heard[on_follower] == Types{"welcome"});
  CHECK(leader->is_reading(on_leader));
  CHECK(follower->is_reading(on_follower));
  CHECK(follower->node().has_said_hello(on_follower));
}

TEST_CASE_FIXTURE(TwoNodes,
                  "a leader that wakes past its lease gives no answer, even one that needs no write") {
  leader->say(on_leader, R"({"type":"lobby_watch"})");
  SUBCASE("past it") {
    leader->pause(Lease::length);
    run_for(Lease::length + 1s);
    CHECK(heard[on_leader] == Types{"welcome", "closed"});
  }
  SUBCASE("within it") {
    leader->pause(1s);
    run_for(2s);
    CHECK(heard[on_leader] == Types{"welcome", "lobby"});
  }
}

TEST_CASE_FIXTURE(TwoNodes, "a node that is never silent, but falls ever further behind, is let go") {
  world.bus.trickles_to = follower->id();
  run_for(4s);
  CHECK(leader->node().census().players == 2);
  run_for(10s);
  CHECK(leader->node().census().players == 1);
  CHECK(heard[on_follower] == Types{"welcome"});
}

}  // namespace
}  // namespace inarow::testing
