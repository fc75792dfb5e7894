#include "server/play/rooms/room_requests.hpp"

#include <fmt/core.h>

#include "server/play/rooms/room_refusals.hpp"

namespace inarow {

Refused RoomRequests::move(const Requester& requester, LiveRoom& room, const MoveVerdict& verdict) {
  if (const auto* refusal = std::get_if<Refusal>(&verdict)) return *refusal;
  if (const auto* repeated = std::get_if<RepeatedMove>(&verdict)) {
    commits_.tell(requester.connection, message::Duplicate{room.state.id(), repeated->ply});
  } else if (const auto* chosen = std::get_if<LegalChoice>(&verdict)) {
    actions_.choose(room, chosen->choice);
  } else {
    actions_.play(room, std::get<LegalMove>(verdict).cell);
  }
  return std::nullopt;
}

Refused RoomRequests::resign(const Requester& requester, LiveRoom& room, std::optional<Cause> cause) {
  const auto side = room.side_of(*requester.player);
  if (!side) return not_a_player();
  if (auto refusal = check_playing(room.state)) return refusal;
  actions_.end(room, victory_of(other(*side)), Reason::resign,
               cause ? named<Detail>(name_of(*cause)) : std::nullopt);
  return std::nullopt;
}

Refused RoomRequests::watch(const Requester& requester, const LiveRoom& room) {
  const bool hears_anyway = room.side_of(*requester.player).has_value();
  const Subscriber subscriber{requester.connection, requester.player->number()};
  if (!hears_anyway && !subscriptions_.subscribe(subscriber, room.number(), room.state.ended().has_value())) {
    return Refusal{ErrorCode::too_many, fmt::format("A connection may watch {} games. Unwatch one first.",
                                                    subscriptions_.limit())};
  }
  broadcaster_.tell_state(room, requester);
  return std::nullopt;
}

Refused RoomRequests::unwatch(const Requester& requester, LiveRoom& room) {
  subscriptions_.unsubscribe(requester.connection, room.number());
  rooms_.touch(room);
  commits_.tell(requester.connection, message::Unwatched{.game = room.state.id()});
  return std::nullopt;
}

}  // namespace inarow
