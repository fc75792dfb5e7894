// Remembers how the date has jumped against game time, as it does in downtime or when someone sets it.
#pragma once

#include <deque>

#include "server/play/time/time.hpp"

namespace inarow {

class Calendar {
 public:
  // It can look back as far as `memory`, and overlooks jumps until they add up to `tolerance`.
  Calendar(Moment start, Duration memory, Duration tolerance)
      : memory_(memory), tolerance_ms_(whole_ms(tolerance)), jumps_{start} {}

  void note(Moment now);

  // Whatever happened after `since` has at least this date.
  [[nodiscard]] std::int64_t earliest_unix_ms(Instant since) const;

 private:
  Duration memory_;
  std::int64_t tolerance_ms_;
  std::deque<Moment> jumps_;  // from each to the next, the date kept pace
};

}  // namespace inarow
