// One timer for every connection's time-outs, so that idle ones wake the process together and rarely.
#pragma once

#include <algorithm>

#include "server/net/connections/asio_types.hpp"
#include "server/net/connections/registry.hpp"
#include "server/net/net_policy.hpp"
#include "server/net/process_clock.hpp"

namespace inarow {

class TimeoutChecker {
 public:
  TimeoutChecker(asio::io_context& io, ProcessClock& clock, const NetPolicy& policy,
                 const ConnectionRegistry& registry)
      : clock_(clock), registry_(registry), period_(period_for(policy)), timer_(io) {
    check_later();
  }

 private:
  static Duration period_for(const NetPolicy& policy) {
    const Duration shortest = std::min({policy.request_timeout, policy.hello_timeout, policy.ping_interval,
                                        policy.silence_timeout, policy.close_timeout});
    return std::clamp<Duration>(shortest / 4, Millis(10), Millis(1000));
  }

  void check_later() {
    timer_.expires_after(period_);
    timer_.async_wait([this](error_code cancelled) {
      if (cancelled) return;
      const Instant now = clock_.now().instant;
      for (const auto& connection : registry_.all()) connection->check_timeouts(now);
      check_later();
    });
  }

  ProcessClock& clock_;
  const ConnectionRegistry& registry_;
  Duration period_;
  Timer timer_;
};

}  // namespace inarow
