// A right to a fraction of a thread's time, which is paid for after the work is done.
#pragma once

#include <algorithm>

#include "server/play/time/time.hpp"

namespace inarow {

class Allowance {
 public:
  struct Terms {
    double share = 1;   // work is paid off by waiting 1/share times as long
    Duration credit{};  // how much waiting may be owed without any being done
    Duration max_wait{};
  };

  void charge(Duration work, const Terms& terms, Instant now) {
    const auto wait = std::chrono::duration_cast<Duration>(work / terms.share);
    free_at_ = std::min(std::max(free_at_, now - terms.credit) + wait, now + terms.max_wait);
  }

  // When more work may be done.
  [[nodiscard]] Instant free_at() const { return free_at_; }

 private:
  Instant free_at_ = Instant::min();
};

}  // namespace inarow
