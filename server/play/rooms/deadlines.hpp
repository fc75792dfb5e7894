// When a game ends if nobody acts: by the clock, or because a player walked away.
#pragma once

#include <optional>

#include "server/play/policy.hpp"
#include "server/play/rooms/live_room.hpp"

namespace inarow {

struct Deadline {
  Instant at;
  Result result = Result::aborted;
  Reason reason = Reason::abandoned;
};

// Nothing before the turn has started, and in a game that can wait.
std::optional<Deadline> first_deadline(const LiveRoom& room, const Policy& policy);

// When an offline player must be back by, where that is limited.
std::optional<Instant> grace_ends(const LiveRoom& room, Side side, Duration grace);

}  // namespace inarow
