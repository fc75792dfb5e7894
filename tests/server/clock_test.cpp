// The clock on its own, with no room around it.
#include "server/play/rooms/clock.hpp"

#include <doctest/doctest.h>

namespace inarow {
namespace {

using namespace std::chrono_literals;

constexpr Instant start = Instant() + 1h;
constexpr TimeControl with_increment{.initial_ms = 10'000, .increment_ms = 1000};

Clock running_for_x(TimeControl control) {
  Clock clock(control);
  clock.set({8000, 9000}, Side::x);
  clock.start_turn(start);
  return clock;
}

TEST_CASE("a clock charges only the side to move, and only from the turn's start") {
  Clock clock(with_increment);
  clock.set({8000, 9000}, Side::x);
  CHECK(clock.remaining_ms(start).x == 8000);
  CHECK_FALSE(clock.runs_out_at());

  clock.start_turn(start);
  clock.start_turn(start + 2s);
  CHECK(clock.remaining_ms(start + 3s).x == 5000);
  CHECK(clock.remaining_ms(start + 3s).o == 9000);
  CHECK(clock.remaining_ms(start + 1min).x == 0);
  CHECK(clock.runs_out_at() == start + 8s);
}

TEST_CASE("a move earns its increment, or a whole new allowance") {
  CHECK(running_for_x(with_increment).remaining_after_move_ms(Side::x, start + 3s) == 6000);
  const TimeControl per_move{.initial_ms = 8000, .per_move = true};
  CHECK(running_for_x(per_move).remaining_after_move_ms(Side::x, start + 3s) == 8000);
}

TEST_CASE("a free first move neither costs nor earns time") {
  Clock clock(with_increment);
  clock.set({10'000, 10'000}, std::nullopt);
  clock.start_turn(start);
  CHECK(clock.remaining_after_move_ms(Side::x, start + 1min) == 10'000);
  CHECK_FALSE(clock.runs_out_at());
}

TEST_CASE("freezing gives back what the turn has used") {
  Clock clock = running_for_x(with_increment);
  clock.freeze(start + 1min);
  CHECK(clock.remaining_ms(start + 30s).x == 8000);
  CHECK_FALSE(clock.describe(start + 30s).value().running);
  CHECK_FALSE(clock.runs_out_at());

  clock.thaw();
  clock.start_turn(start + 40s);
  CHECK(clock.describe(start + 40s).value().running);
  CHECK(clock.runs_out_at() == start + 48s);
}

TEST_CASE("without a time control a clock says nothing, but knows when the turn began") {
  Clock clock(std::nullopt);
  clock.start_turn(start);
  CHECK_FALSE(clock.describe(start));
  CHECK(clock.turn_started() == start);
}

}  // namespace
}  // namespace inarow
