// What only exact control of time and commits can show.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <stdexcept>

#include "tests/server/scene.hpp"

namespace inarow::testing {
namespace {

using namespace std::chrono_literals;

TEST_CASE_FIXTURE(TimedGame, "nothing is told before its commit, not even a later pong") {
  rig.say(x, move(0, 1));
  rig.flush();
  rig.say(o, R"({"type":"ping"})");
  rig.flush();
  CHECK(heard.empty());
  rig.settle();
  CHECK(types_heard(o) == "moved pong");
}

TEST_CASE_FIXTURE(TimedGame, "a port that calls back into the service is stopped") {
  rig.on_send = [this](ConnectionId connection, std::string_view /*text*/) { rig.disconnect(connection); };
  CHECK_THROWS_AS(ask(x, move(0, 1)), std::logic_error);
}

TEST_CASE_FIXTURE(TimedGame, "reading a request sends nothing, even a refusal in an outage") {
  rig.say(x, move(0, 1));
  rig.flush();
  rig.fail();
  rig.say(o, about("resign"));
  CHECK(heard.empty());
  rig.flush();
  CHECK(types_heard(o) == "unavailable");
}

TEST_CASE_FIXTURE(TimedGame, "waiting for a commit is charged to nobody") {
  rig.pass(3s);
  rig.say(x, move(0, 1));
  rig.flush();
  rig.pass(1min);
  rig.settle();
  rig.pass(2s);
  ask(o, move(0, 2));
  CHECK(heard[o].back().number({"clock", "x"}) == 8000);
  CHECK(heard[o].back().number({"clock", "o"}) == 9000);
}

TEST_CASE_FIXTURE(TimedGame, "a move with a millisecond left stands") {
  rig.pass(9999ms);
  ask(x, move(0, 1));
  CHECK(heard[x].back().number({"clock", "x"}) == 1001);
}

TEST_CASE_FIXTURE(TimedGame, "a late move loses, even when it is read before the timer fires") {
  rig.pass(10s);
  ask(x, move(0, 1));
  REQUIRE(types_heard(x) == "over game_over");
  CHECK(heard[x].front().text("result") == "o");
  CHECK(heard[x].front().text("reason") == "time");
}

TEST_CASE_FIXTURE(TimedGame, "in an outage answers keep their order, and no clock runs") {
  rig.say(x, move(0, 1));
  rig.flush();
  rig.fail();
  rig.say(x, about("resign"));
  rig.say(o, about("resign"));
  rig.pass(1h);
  rig.flush();
  CHECK(types_heard(x).empty());
  CHECK(types_heard(o) == "unavailable");
  rig.settle();
  CHECK(types_heard(x) == "moved unavailable clock");
  CHECK(heard[x].back().number({"clock", "o"}) == 10000);
}

TEST_CASE_FIXTURE(TimedGame, "after a crash the clocks stand until the player to move is back") {
  rig.pass(9s);
  rig.crash();
  rig.settle();
  rig.pass(59s);
  const ConnectionId back = log_in(x);
  REQUIRE(types_heard(back) == "welcome state clock");
  CHECK(heard[back].back().number({"clock", "x"}) == 10000);
  CHECK(heard[back].back().number({"clock", "running"}) == 1);
}

TEST_CASE_FIXTURE(TimedGame, "a move is encoded once, however many watch") {
  const ConnectionId watcher = greet();
  for (int tab = 0; tab < 1000; ++tab) ask(log_in(watcher), about("watch"));
  heard.clear();
  buffers.clear();
  ask(x, move(0, 1));
  CHECK(heard.size() == 1002);
  CHECK(buffers.size() == 1);
}

TEST_CASE_FIXTURE(TimedGame, "a connection that runs far ahead of the disk stops being read") {
  rig.say(x, move(0, 1));
  rig.flush();
  int asked = 0;
  for (; asked < 100 && !rig.is_paused(o); ++asked) rig.say(o, R"({"type":"ping"})");
  CHECK(asked < 100);
  rig.settle();
  CHECK_FALSE(rig.is_paused(o));
  CHECK(std::ssize(heard[o]) == asked + 1);
}

TEST_CASE_FIXTURE(TimedGame, "a built-in opponent whose search starves still moves in time") {
  ask(x, R"({"type":"create","opponent":"hard","time":{"move_ms":500}})");
  game = heard[x].back().text("game");
  for (const int ply : {2, 4}) {
    const Heard& last = heard[x].back();
    const bool corner_taken = last.number({"row"}) == 2 && last.number({"col"}) == 2;
    ask(x, ply == 2 ? move(0, 0) : move(2, corner_taken ? 1 : 2));
    rig.pass(499ms);
    rig.settle();
    CHECK(heard[x].back().text("side") == "o");
    CHECK(heard[x].back().number({"ply"}) == ply);
  }
}

}  // namespace
}  // namespace inarow::testing
