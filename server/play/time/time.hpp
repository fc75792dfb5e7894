// Time as an argument: nothing in `play` reads a clock.
#pragma once

#include <chrono>
#include <cstdint>

namespace inarow {

using Instant = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;
using Millis = std::chrono::milliseconds;

// Clocks and time-outs run on `instant`. The calendar only dates things.
struct Moment {
  Instant instant;
  std::int64_t unix_ms = 0;
};

constexpr std::int64_t whole_ms(Duration duration) { return std::chrono::floor<Millis>(duration).count(); }

}  // namespace inarow
