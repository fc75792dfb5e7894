// Long clocks go on running while their rooms are out of memory.
#include <doctest/doctest.h>

#include "tests/server/scene.hpp"

namespace inarow::testing {
namespace {

using namespace std::chrono_literals;

constexpr int hour_ms = 3'600'000;

// Both have left a game of 24 hours a move, an hour into x's turn.
struct LeftGame : Scene {
  LeftGame() { add_game(); }

  void add_game() {
    invite(R"("time":{"move_ms":86400000})");
    make_first_moves();
    wait(1h);
    close(x);
    close(o);
  }

  message::State stored() {
    message::State state = rig.database().games({.game = parse_id_as<GameId>(game)}).games.at(0);
    state.clock =
        rig.service().times_of({state.game, state.moves, state.turn, state.phase, state.clock}).clock;
    return state;
  }
};

TEST_CASE_FIXTURE(LeftGame, "a long clock holds no room, and is charged all the same") {
  CHECK(rig.service().census().rooms == 0);
  CHECK(rig.service().census().players == 0);
  wait(2h);
  CHECK(stored().clock.value().remaining_ms.x == 21 * hour_ms);
  CHECK(latest(log_in(x), "state").number({"clock", "x"}) == 21 * hour_ms);
}

TEST_CASE_FIXTURE(LeftGame, "it runs out on time, with nobody there") {
  wait(23h - 1ms);
  CHECK(stored().status == Status::playing);
  wait(1ms);
  CHECK(stored().ending.value().reason == Reason::time);
  CHECK(rig.service().census().rooms == 0);
}

TEST_CASE_FIXTURE(LeftGame, "a game that cannot be read when its time is up is read again") {
  rig.pass(23h);
  rig.flush();
  rig.commit_without_reading();
  CHECK(stored().status == Status::playing);
  wait(10s);
  CHECK(stored().ending.value().reason == Reason::time);
}

TEST_CASE_FIXTURE(LeftGame, "after a restart such games are found a few at a time, and still run out") {
  for (int more = 0; more < 9; ++more) add_game();
  rig.crash();
  CHECK(rig.service().census().rooms == 0);
  for (int batch = 0; batch < 10; ++batch) wait(20ms);
  CHECK(rig.service().census().rooms == 0);
  wait(24h);
  CHECK(stored().status == Status::playing);
  wait(1min);
  for (int batch = 0; batch < 3; ++batch) wait(20ms);
  CHECK(stored().ending.value().reason == Reason::time);
  CHECK(rig.service().census().timers == 0);
}

}  // namespace
}  // namespace inarow::testing
