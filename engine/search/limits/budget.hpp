// The limits that a caller sets on a search.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>

namespace inarow::search {

// A search returns its best answer so far as soon as it reaches any one of these limits.
// The default deadline has already passed.
struct Budget {
  using TimePoint = std::chrono::steady_clock::time_point;

  TimePoint deadline;
  // Another thread may set this to end the search.
  const std::atomic<bool>* stop = nullptr;
  // A limit on the positions searched, which unlike a deadline gives the same answer on any machine.
  std::int64_t nodes = std::numeric_limits<std::int64_t>::max();
  // The clock that the deadline is on. Tests give one that advances with the positions searched.
  std::function<TimePoint()> now = [] { return std::chrono::steady_clock::now(); };
};

}  // namespace inarow::search
