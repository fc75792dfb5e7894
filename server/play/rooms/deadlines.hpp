// When a game ends if nobody acts: by the clock, or because a player walked away.
#pragma once

#include <optional>

#include "server/play/policy.hpp"
#include "server/play/rooms/live_room.hpp"

namespace inarow {

struct Deadline {
  Instant at;
  Side side = Side::x;  // who must act by then
  Result result = Result::aborted;
  Reason reason = Reason::abandoned;
  std::optional<Detail> detail;
};

// Nothing before the turn has started, and in a game that can wait.
std::optional<Deadline> first_deadline(const LiveRoom& room, const Policy& policy);

// How long this turn may take, if that is limited by something other than a clock.
std::optional<Duration> timeout_to_move(const RoomState& state, const Policy& policy);

// When an offline player must be back by, where that is limited.
std::optional<Instant> grace_ends(const LiveRoom& room, Side side, Duration grace);

// While the player to move is offline and excused: how long time may stand still for them.
std::optional<Instant> awaited_until(const LiveRoom& room, Instant now);

}  // namespace inarow
