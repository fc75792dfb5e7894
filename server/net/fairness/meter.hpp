// Charges an account for what the main thread does while this lives.
#pragma once

#include <ctime>
#include <optional>

#include "server/net/fairness/account.hpp"

namespace inarow {

// It counts the thread's processor time, so that nobody pays for other programs on a busy machine.
class Meter {
 public:
  Meter(Account& account, Instant now, Went went = Went::in_turn)
      : account_(account), now_(now), went_(went) {
    if (account.is_charged(now)) began_ = thread_time();
  }
  ~Meter() {
    if (began_) account_.charge(thread_time() - *began_ + unmeasured_cost, now_, went_);
  }
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;

  // About what it takes to wake for a socket, read it and parse a frame, all of which is done by then.
  static constexpr std::chrono::microseconds unmeasured_cost{10};

 private:
  static Duration thread_time() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  }

  Account& account_;
  Instant now_;
  Went went_;
  std::optional<Duration> began_;
};

}  // namespace inarow
