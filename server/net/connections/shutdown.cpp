#include "server/net/connections/shutdown.hpp"

namespace inarow {
namespace {

// Together well inside the five seconds that a stop may take.
constexpr Millis max_draining_time(1000);
constexpr Millis max_closing_time(3000);

}  // namespace

void Shutdown::begin(Instant now) {
  if (phase_ != Phase::serving) return;
  phase_ = Phase::draining;
  deadline_ = now + max_draining_time;
}

void Shutdown::advance(Instant now, bool play_is_idle) {
  if (phase_ == Phase::draining && (play_is_idle || now >= deadline_)) {
    phase_ = Phase::closing;
    deadline_ = now + max_closing_time;
    for (const auto& connection : registry_.all()) connection->shut_down();
  } else if (phase_ == Phase::closing && ((registry_.empty() && play_is_idle) || now >= deadline_)) {
    phase_ = Phase::complete;
  }
}

}  // namespace inarow
