// The shortest and the longest time that a request may set, for a clock or for a first move.
#pragma once

namespace inarow {

inline constexpr int min_time_ms = 100;
inline constexpr int max_time_ms = 24 * 60 * 60 * 1000;

}  // namespace inarow
