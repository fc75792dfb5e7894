// The time that `play` runs on: the caller's, less the stretches in which storage or the bus held everyone
// up.
#pragma once

#include <algorithm>
#include <optional>

#include "server/play/time/time.hpp"

namespace inarow {

// Instants are the caller's, unless it says otherwise.
class GameTime {
 public:
  explicit GameTime(Moment start) : given_(start) {}

  void advance_to(Moment given) { given_ = given; }

  [[nodiscard]] Instant given() const { return given_.instant; }

  // In game time.
  [[nodiscard]] Moment now() const {
    const Duration left_out = left_out_ + stopped_for();
    return {given_.instant - left_out, given_.unix_ms, given_.downtime + left_out};
  }

  [[nodiscard]] Duration stopped_for() const {
    return stops_at_ ? std::max(given_.instant - *stops_at_, Duration::zero()) : Duration::zero();
  }

  // When game time will reach `due`, if it gets there before it stops.
  [[nodiscard]] std::optional<Instant> when(Instant due) const {
    const Instant at = due + left_out_;
    return stops_at_ && at > *stops_at_ ? std::nullopt : std::optional(at);
  }

  // Keeps an earlier time to stop, if it has one.
  void stop_by(Instant at) { stops_at_ = std::min(stops_at_.value_or(Instant::max()), at); }

  void run() {
    left_out_ += stopped_for();
    stops_at_.reset();
  }

 private:
  Moment given_;
  std::optional<Instant> stops_at_;
  Duration left_out_{};
};

}  // namespace inarow
