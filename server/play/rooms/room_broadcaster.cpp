#include "server/play/rooms/room_broadcaster.hpp"

#include <algorithm>

#include "server/play/rooms/deadlines.hpp"

namespace inarow {

void RoomBroadcaster::tell_state(const LiveRoom& room, const Requester& requester) {
  message::State state = describe(room);
  state.you = room.side_of(*requester.player);
  commits_.tell(requester.connection, state);
}

void RoomBroadcaster::tell_everyone_state(const LiveRoom& room) {
  message::State state = describe(room);
  tell_watchers(room, state);
  for (const Side side : sides) {
    if (!room.players[side]) continue;
    state.you = side;
    commits_.send(room.players[side]->connections, commits_.encode(state));
  }
}

void RoomBroadcaster::tell_presence(const LiveRoom& room, Side side, bool online) {
  const auto grace_ms = online ? std::nullopt : grace_left_ms(room, side);
  tell_everyone(room, message::Presence{room.state.id(), side, online, grace_ms});
}

void RoomBroadcaster::tell_ending(const LiveRoom& room, const message::Ending& ending) {
  tell_everyone(room, message::Over{room.state.id(), ending, room.clock.describe(now_.instant)});
  subscriptions_.mark_finished(room.number());
}

message::State RoomBroadcaster::describe(const LiveRoom& room) const {
  message::State state = room.state.describe();
  state.clock = room.clock.describe(now_.instant);
  for (const Side side : sides) {
    if (!room.players[side]) continue;
    message::PlayerCard& card = state.players[side].emplace(card_of(*room.players[side]));
    card.online = room.players[side]->online();
    card.grace_ms = grace_left_ms(room, side);
  }
  return state;
}

std::optional<std::int64_t> RoomBroadcaster::grace_left_ms(const LiveRoom& room, Side side) const {
  const auto ends = grace_ends(room, side, grace_);
  if (!ends) return std::nullopt;
  return std::max<std::int64_t>(0, whole_ms(*ends - now_.instant));
}

void RoomBroadcaster::send_to_players(const LiveRoom& room, Outbox::Text text) {
  for (const Side side : sides) {
    if (room.players[side]) commits_.send(room.players[side]->connections, text);
  }
}

void RoomBroadcaster::send_to_watchers(const LiveRoom& room, Outbox::Text text) {
  const auto has_seat = [&](PlayerNumber player) { return room.state.side_of(player).has_value(); };
  subscriptions_.publish(room.number(), text, has_seat);
}

}  // namespace inarow
