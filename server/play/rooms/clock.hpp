// A game's clock as one value: the time that each side has left, and how long this turn has run.
#pragma once

#include <cstdint>
#include <optional>

#include "protocol/messages.hpp"
#include "server/play/time/time.hpp"

namespace inarow {

// A game without a time control has one too, since the walking-away rules count from the turn's start.
class Clock {
 public:
  explicit Clock(std::optional<TimeControl> control) : control_(control) {}

  // Sets up a turn, which costs nothing until `start_turn`.
  void set(BySide<std::int64_t> remaining_ms, std::optional<Side> charged);
  // Does nothing to a turn that has started.
  void start_turn(Instant now);

  // Gives back what this turn has used, and stands still. `until` is the latest time to thaw.
  void freeze(Instant until);
  void thaw() { frozen_until_.reset(); }

  [[nodiscard]] const std::optional<TimeControl>& control() const { return control_; }
  [[nodiscard]] std::optional<Instant> turn_started() const { return turn_started_; }
  [[nodiscard]] std::optional<Instant> frozen_until() const { return frozen_until_; }

  [[nodiscard]] BySide<std::int64_t> remaining_ms(Instant now) const;
  // What `mover` is left with after moving now.
  [[nodiscard]] std::int64_t remaining_after_move_ms(Side mover, Instant now) const;
  // What both are left with if this turn is broken off now, and another begins.
  [[nodiscard]] BySide<std::int64_t> remaining_after_takeback_ms(Instant now) const;
  // Nothing unless a side's time is running.
  [[nodiscard]] std::optional<Instant> runs_out_at() const;
  // Nothing without a time control.
  [[nodiscard]] std::optional<message::Clock> describe(Instant now) const;

 private:
  std::optional<TimeControl> control_;
  BySide<std::int64_t> remaining_ms_;  // at the start of this turn
  std::optional<Side> charged_;
  std::optional<Instant> turn_started_;
  std::optional<Instant> frozen_until_;
};

}  // namespace inarow
