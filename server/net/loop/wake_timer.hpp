// Ends the event loop's wait by a given time, and does nothing else.
#pragma once

#include <optional>

#include "server/net/connections/asio_types.hpp"
#include "server/play/time/time.hpp"

namespace inarow {

class WakeTimer {
 public:
  explicit WakeTimer(asio::io_context& io) : timer_(io) {}

  // Keeps an earlier time if it has one: setting the timer is a system call, and waking early does no harm.
  void wake_by(std::optional<Instant> due, Instant now) {
    if (!due || (wakes_at_ && *wakes_at_ <= *due)) return;
    wakes_at_ = due;
    timer_.expires_after(*due - now);
    timer_.async_wait([this](error_code cancelled) {
      if (!cancelled) wakes_at_.reset();
    });
  }

 private:
  Timer timer_;
  std::optional<Instant> wakes_at_;
};

}  // namespace inarow
