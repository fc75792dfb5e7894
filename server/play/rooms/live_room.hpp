// A room in memory: its state, and what its log does not hold, such as who is here and the running clock.
#pragma once

#include <memory>

#include "server/play/commit/log_cache.hpp"
#include "server/play/notices/timers.hpp"
#include "server/play/players/player.hpp"
#include "server/play/rooms/clock.hpp"
#include "server/play/rooms/room_state.hpp"

namespace inarow {

// A search that a built-in opponent is waiting for.
struct PendingSearch {
  PendingSearch(Timers& timers, GameNumber game) : alarm(timers, notice::SearchAlarm{game}) {}

  std::uint64_t ticket = 0;
  int ply = 0;
  std::optional<Phase> phase;
  Instant give_up_at;
  Alarm alarm;
};

struct LiveRoom : CacheEntry {
  using Number = GameNumber;
  using Event = GameEvent;

  LiveRoom(RoomState replayed, Timers& timers)
      : state(std::move(replayed)),
        clock(state.origin().settings.time),
        alarm(timers, notice::RoomAlarm{number()}) {
    set_clock();
  }

  [[nodiscard]] GameNumber number() const { return state.id().number; }
  [[nodiscard]] std::optional<Side> side_of(const Player& player) const {
    return state.side_of(player.number());
  }

  // Brings the clock into line with the log.
  void set_clock() { clock.set(state.remaining_ms(), state.charged_side()); }

  RoomState state;
  BySide<PlayerRef> players;
  PlayerRef invited;  // whom it challenged, until they join
  Clock clock;
  Alarm alarm;
  // Holds the event that began this turn. Waiting for its commit is charged to nobody.
  BatchNumber turn_batch = 0;
  // After downtime, time does not run against an offline side before this. It ends once they are back.
  BySide<std::optional<Instant>> excused_until;
  // No grace counts from before this. It is unset from downtime until the clock first thaws.
  std::optional<Instant> resumed_at = Instant();
  // The clock was frozen under the eyes of players or watchers, who have not been told yet.
  bool freeze_is_untold = false;
  std::unique_ptr<PendingSearch> search;
};

}  // namespace inarow
