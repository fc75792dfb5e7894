// What the clocks do for players whose sockets are on other nodes.
#include <doctest/doctest.h>

#include "tests/server/scene.hpp"

namespace inarow::testing {
namespace {

using namespace std::chrono_literals;

// It is x's turn, with ten seconds left.
struct RemoteGame : Scene {
  RemoteGame() {
    rig.connect_remotely_from_now_on();
    invite(R"("time":{"initial_ms":10000,"increment_ms":1000})");
    make_first_moves();
  }

  void begin_roll_call() { rig.service().begin_roll_call(rig.now()); }
  void end_roll_call() {
    rig.service().end_roll_call(rig.now());
    rig.settle();
  }
};

TEST_CASE_FIXTURE(RemoteGame,
                  "a remote side runs out of time only once it has been heard after the deadline") {
  wait(9990ms);
  begin_roll_call();
  wait(20ms);
  end_roll_call();
  CHECK(types_heard(o).empty());
  REQUIRE(rig.service().awaits_roll_call());

  begin_roll_call();
  SUBCASE("and is silent") {
    rig.service().end_roll_call(rig.now());
    ask(x, move(0, 1));
    CHECK(types_heard(x) == "over game_over");
    CHECK(latest(o, "over").text("reason") == "time");
  }
  SUBCASE("so a move that was on its way counts") {
    ask(x, move(0, 1));
    end_roll_call();
    CHECK(types_heard(o) == "moved");
    CHECK(latest(o, "moved").number({"clock", "x"}) == 1000);
  }
  SUBCASE("so the loss of its node gives the turn back") {
    wait(2s);
    rig.service().lose(std::array{x}, rig.now());
    end_roll_call();
    wait(30s);
    x = log_in(x);
    CHECK(latest(x, "state").text("status") == "playing");
    CHECK(latest(x, "state").number({"clock", "x"}) == 10000);
  }
}

TEST_CASE_FIXTURE(TimedGame, "a side on the leader itself waits for no roll call") {
  wait(10s);
  CHECK(latest(o, "over").text("reason") == "time");
}

TEST_CASE_FIXTURE(RemoteGame,
                  "a slow roll call stops the clocks through any commits, and is no fault of storage") {
  begin_roll_call();
  wait(500ms);
  greet();
  wait(400ms);
  SUBCASE("briefly") {
    end_roll_call();
    ask(x, move(0, 1));
    CHECK(latest(o, "moved").number({"clock", "x"}) == 11000 - shortest_stall.count());
  }
  SUBCASE("for so long that the turn begins again") {
    greet();
    wait(900ms);
    CHECK(rig.service().is_healthy());
    end_roll_call();
    ask(x, move(0, 1));
    CHECK(latest(o, "moved").number({"clock", "x"}) == 11000);
  }
}

}  // namespace
}  // namespace inarow::testing
