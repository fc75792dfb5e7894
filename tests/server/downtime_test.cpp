// Stalls, held commits, failed reads, restarts and jumps of the date, to the millisecond.
#include <doctest/doctest.h>

#include "tests/server/scene.hpp"

namespace inarow::testing {
namespace {

using namespace std::chrono_literals;
using std::chrono::days;

TEST_CASE_FIXTURE(TimedGame, "a stall counts from 100 ms") {
  rig.pause(99ms);
  rig.pause(100ms);
  ask(x, move(0, 1));
  CHECK(types_heard(x) == "moved");
  CHECK(latest(x, "moved").number({"clock", "x"}) == 10000 - 99 + 1000);
}

TEST_CASE_FIXTURE(TimedGame, "after a long stall the turn begins again, and everyone is told") {
  wait(9s);
  rig.pause(65s);
  rig.settle();
  CHECK(latest(o, "clock").number({"clock", "x"}) == 10000);
  wait(9999ms);
  CHECK(types_heard(o) == "clock");
  wait(1ms);
  CHECK(latest(o, "over").text("reason") == "time");
}

TEST_CASE_FIXTURE(TimedGame, "a player whose connection died in a stall is waited for, within the grace") {
  rig.pause(30s);
  wait(2s);
  close(x);
  CHECK(latest(o, "clock").number({"clock", "running"}) == 0);
  wait(58s);
  CHECK(latest(o, "clock").number({"clock", "running"}) == 1);
  CHECK(latest(o, "clock").number({"clock", "x"}) == 10000);
  wait(10s);
  CHECK(latest(o, "over").text("reason") == "time");
}

TEST_CASE_FIXTURE(TimedGame, "the opponent is told of a clock that waits from the end of a stall") {
  rig.pause(4s);
  close(x);
  REQUIRE(types_heard(o) == "presence clock");
  CHECK(latest(o, "clock").number({"clock", "running"}) == 0);
}

TEST_CASE_FIXTURE(TimedGame, "a player who came back after downtime cannot stop the clock by leaving again") {
  rig.crash();
  o = log_in(o);
  close(log_in(x));
  wait(10s);
  CHECK(latest(o, "over").text("reason") == "time");
}

TEST_CASE_FIXTURE(TimedGame, "after a restart each side's clock waits for that side") {
  rig.crash();
  x = log_in(x);
  ask(x, move(0, 1));
  CHECK(latest(x, "moved").number({"clock", "running"}) == 0);
  wait(59s);
  o = log_in(o);
  REQUIRE(types_heard(o) == "welcome state clock");
  wait(3s);
  ask(o, move(0, 2));
  CHECK(latest(o, "moved").number({"clock", "o"}) == 10000 - 3000 + 1000);
}

TEST_CASE_FIXTURE(Scene, "waiting for a side after a restart does not lengthen its grace") {
  pair(R"("size":3)");
  make_first_moves();
  rig.crash();
  x = log_in(x);
  wait(5s);
  ask(x, move(0, 1));
  CHECK(latest(x, "moved").number({"deadline_ms"}) == -1);
  wait(55s);
  CHECK(latest(x, "over").text("detail") == "offline");
}

TEST_CASE_FIXTURE(Scene, "a time-out that waited for a player is told when they are back") {
  pair(R"("size":3)");
  rig.crash();
  o = log_in(o);
  CHECK(latest(o, "state").number({"deadline_ms"}) == -1);
  wait(20s);
  x = log_in(x);
  CHECK(latest(x, "state").number({"deadline_ms"}) == 30000);
  CHECK(latest(o, "presence").number({"deadline_ms"}) == 30000);
}

TEST_CASE_FIXTURE(TimedGame, "a player who is not read during a held commit is not charged for it") {
  close(x);
  const ConnectionId back = rig.connect();
  rig.say(back, hello_of(x));
  rig.flush();
  REQUIRE(rig.is_paused(back));
  rig.pass(shortest_stall + 999ms);
  rig.flush();
  CHECK(rig.service().is_healthy());
  rig.pass(1min);
  rig.flush();
  CHECK_FALSE(rig.service().is_healthy());
  CHECK_FALSE(rig.service().next_wake());

  rig.settle();
  CHECK(rig.service().is_healthy());
  ask(back, move(0, 1));
  CHECK(latest(back, "moved").number({"clock", "x"}) == 11000);
}

TEST_CASE_FIXTURE(TimedGame, "a hello that was given up during a held commit does not count as coming back") {
  close(x);
  const ConnectionId given_up = rig.connect();
  rig.say(given_up, hello_of(x));
  rig.flush();
  rig.pass(20s);
  rig.settle();
  close(given_up);
  wait(30s);
  CHECK(latest(log_in(x), "state").number({"clock", "x"}) == 10000);
}

TEST_CASE_FIXTURE(TimedGame, "a login that cannot be read fails alone, and its player is waited for once") {
  const auto fail_to_log_in = [&] {
    const ConnectionId connection = rig.connect();
    rig.say(connection, hello_of(x));
    rig.flush();
    rig.commit_without_reading();
    rig.settle();
    CHECK(types_heard(connection) == "unavailable");
    CHECK_FALSE(rig.is_paused(connection));
  };
  close(x);
  fail_to_log_in();
  CHECK(rig.service().is_healthy());
  wait(60s);
  CHECK(latest(o, "clock").number({"clock", "x"}) == 10000);
  fail_to_log_in();
  wait(10s);
  CHECK(latest(o, "over").text("reason") == "time");
}

TEST_CASE_FIXTURE(TimedGame, "a game that cannot be read is not called unknown") {
  ask(x, about("resign"));
  heard.clear();
  rig.say(o, about("watch"));
  rig.flush();
  rig.commit_without_reading();
  ask(o, about("watch"));
  CHECK(types_heard(o) == "unavailable state");
}

TEST_CASE_FIXTURE(Scene, "a jump of the date ages no game") {
  invite(R"("size":3)");
  SUBCASE("forward") {
    make_first_moves();
    rig.shift_date(days(30));
  }
  SUBCASE("back, and forward again after a move") {
    wait(days(2));
    rig.shift_date(-days(30));
    make_first_moves();
    rig.shift_date(days(30));
  }
  SUBCASE("by a laptop's sleep") {
    make_first_moves();
    rig.pause(days(30));
  }
  for (int day = 0; day < 7; ++day) wait(days(1) - 1s);
  CHECK(types_heard(x).empty());
  wait(3min);
  CHECK(latest(x, "over").text("detail") == "idle");
}

}  // namespace
}  // namespace inarow::testing
