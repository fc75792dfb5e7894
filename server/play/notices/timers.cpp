#include "server/play/notices/timers.hpp"

namespace inarow {

std::optional<Instant> Timers::next() const {
  return due_.empty() ? std::nullopt : std::optional(due_.begin()->first);
}

void Timers::ring_until(Instant now) {
  while (!due_.empty() && due_.begin()->first <= now) {
    Alarm& alarm = *due_.begin()->second;
    alarm.cancel();
    notices_.post(alarm.notice_);
  }
}

void Alarm::ring_by(Instant at) {
  if (entry_ && (*entry_)->first <= at) return;
  cancel();
  entry_ = timers_.due_.emplace(at, this);
}

void Alarm::cancel() {
  if (entry_) timers_.due_.erase(*entry_);
  entry_.reset();
}

}  // namespace inarow
