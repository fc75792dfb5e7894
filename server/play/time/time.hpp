// Time as an argument: nothing in `play` reads a clock.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

namespace inarow {

using Instant = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;
using Millis = std::chrono::milliseconds;

// A hold-up of the server's own counts as downtime from this long, which is the shortest clock there is.
inline constexpr Millis shortest_stall(100);

// Clocks and time-outs run on `instant`, which stands still during downtime. The calendar only dates things.
struct Moment {
  Instant instant;
  std::int64_t unix_ms = 0;
  Duration downtime{};  // all that `instant` has left out so far

  // For rates and measurements, which count downtime too.
  [[nodiscard]] Instant real() const { return instant + downtime; }
};

using ReadClock = std::function<Moment()>;

constexpr std::int64_t whole_ms(Duration duration) { return std::chrono::floor<Millis>(duration).count(); }

}  // namespace inarow
