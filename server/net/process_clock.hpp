// The main thread's time, without the process's own stalls. Every time-out runs on it.
#pragma once

#include <chrono>
#include <ctime>

#include "server/play/time/stall_filter.hpp"

namespace inarow {

// Its instants are not the steady clock's, so Asio's timers and other threads are given durations.
class ProcessClock {
 public:
  Moment now() {
    // Unlike the steady clock, this one counts a laptop's sleep, which is downtime that players must be told
    // of.
    timespec since_boot{};
    clock_gettime(CLOCK_BOOTTIME, &since_boot);
    const Instant real(std::chrono::seconds(since_boot.tv_sec) +
                       std::chrono::nanoseconds(since_boot.tv_nsec));
    return stalls_.read(real, whole_ms(std::chrono::system_clock::now().time_since_epoch()));
  }

 private:
  StallFilter stalls_;
};

}  // namespace inarow
