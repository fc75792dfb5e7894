// Takes out of the time those stretches in which the process did not run: stopped, swapped out or asleep.
#pragma once

#include <optional>

#include "server/play/time/time.hpp"

namespace inarow {

// A stall shows as a gap between two readings, so they must come at least once a `heartbeat`.
class StallFilter {
 public:
  static constexpr Millis heartbeat = shortest_stall / 2;

  Moment read(Instant real, std::int64_t unix_ms) {
    if (last_read_ && real - *last_read_ >= shortest_stall) downtime_ += real - *last_read_;
    last_read_ = real;
    return {real - downtime_, unix_ms, downtime_};
  }

 private:
  std::optional<Instant> last_read_;
  Duration downtime_{};
};

}  // namespace inarow
