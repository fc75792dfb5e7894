#include "server/play/rooms/clock.hpp"

#include <algorithm>

namespace inarow {

void Clock::set(BySide<std::int64_t> remaining_ms, std::optional<Side> charged) {
  remaining_ms_ = remaining_ms;
  charged_ = charged;
  turn_started_.reset();
}

void Clock::start_turn(Instant now) {
  if (!turn_started_) turn_started_ = now;
}

void Clock::freeze(Instant until) {
  frozen_until_ = until;
  turn_started_.reset();
}

BySide<std::int64_t> Clock::remaining_ms(Instant now) const {
  BySide<std::int64_t> remaining = remaining_ms_;
  if (charged_ && turn_started_) {
    remaining[*charged_] = std::max<std::int64_t>(0, remaining[*charged_] - whole_ms(now - *turn_started_));
  }
  return remaining;
}

std::int64_t Clock::remaining_after_move_ms(Side mover, Instant now) const {
  if (!control_ || charged_ != mover) return remaining_ms_[mover];
  return control_->per_move ? control_->initial_ms : remaining_ms(now)[mover] + control_->increment_ms;
}

BySide<std::int64_t> Clock::remaining_after_takeback_ms(Instant now) const {
  return control_ && control_->per_move ? remaining_ms_ : remaining_ms(now);
}

std::optional<Instant> Clock::runs_out_at() const {
  if (!charged_ || !turn_started_) return std::nullopt;
  return *turn_started_ + Millis(remaining_ms_[*charged_]);
}

std::optional<message::Clock> Clock::describe(Instant now) const {
  if (!control_) return std::nullopt;
  return message::Clock{.remaining_ms = remaining_ms(now), .running = charged_ && !frozen_until_};
}

}  // namespace inarow
