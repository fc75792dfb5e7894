// A room in memory, with what its log does not hold: who is here and what time is doing.
#pragma once

#include <optional>

#include "server/play/context.hpp"
#include "server/play/player.hpp"
#include "server/play/room.hpp"

namespace inarow {

// How a game ends if nothing happens before `at`.
struct Deadline {
  Instant at;
  Result result = Result::aborted;
  Reason reason = Reason::abandoned;
};

struct Table {
  Table(Room replayed, Timers& timers, std::function<void()> wake)
      : room(std::move(replayed)), alarm(timers, std::move(wake)) {}

  Room room;
  BySide<PlayerRef> players;
  Alarm alarm;

  BatchNumber last_batch = 0;  // of the latest event
  BatchNumber turn_batch = 0;  // of the event that began this turn
  // Unset until that event is committed, and while frozen: that time is charged to nobody.
  std::optional<Instant> turn_began;
  // After downtime, time stands still until the player to move is back, or until this.
  std::optional<Instant> frozen_until;
  Instant thawed_at;

  bool searching = false;
  bool unsettled = false;

  [[nodiscard]] BySide<std::int64_t> remaining_ms(Instant now) const;
  [[nodiscard]] std::optional<message::Clock> clock(Instant now) const;
  [[nodiscard]] std::optional<Deadline> deadline(const Policy& policy) const;
  // How long an offline player has left to come back, where that is limited.
  [[nodiscard]] std::optional<std::int64_t> grace_ms(Side side, const Context& context) const;
  // As a watcher gets it.
  [[nodiscard]] message::State state(const Context& context) const;

 private:
  [[nodiscard]] std::optional<Instant> grace_ends(Side side, const Policy& policy) const;
};

}  // namespace inarow
