#include "server/play/rooms/room_broadcaster.hpp"

#include <algorithm>

#include "protocol/lobby_messages.hpp"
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
  const bool resumes = online && room.clock.frozen_until() && room.state.turn() == side;
  tell_everyone(room, message::Presence{room.state.id(), side, online, grace_ms,
                                        resumes ? timeout_left_ms(room) : std::nullopt});
}

void RoomBroadcaster::tell_challenge(const LiveRoom& room, std::span<const ConnectionId> connections) {
  const Side side = room.state.standing_offer().value().side;
  const event::Created& origin = room.state.origin();
  commits_.send(connections,
                commits_.encode(message::Challenged{origin.id, card_of(*room.players[side]), origin.settings,
                                                    other(side), origin.opening}));
}

void RoomBroadcaster::tell_challenge_declined(const LiveRoom& room, Side side) {
  const Outbox::Text text = commits_.encode(message::Declined{room.state.id(), {Proposal::challenge, side}});
  commits_.send(room.invited->connections, text);
  send_to_players(room, text);
}

void RoomBroadcaster::tell_challenge_withdrawn(const LiveRoom& room, Side side, bool lapsed) {
  const message::Withdrawn withdrawn{
      room.state.id(), {Proposal::challenge, side}, lapsed ? std::optional(true) : std::nullopt};
  commits_.send(room.invited->connections, commits_.encode(withdrawn));
}

void RoomBroadcaster::tell_clock(const LiveRoom& room) {
  if (const auto clock = room.clock.describe(now_.instant)) {
    tell_everyone(room, message::ClockChanged{room.state.id(), clock, deadline_ms(room)});
  }
}

void RoomBroadcaster::tell_ending(const LiveRoom& room, const message::Ending& ending) {
  tell_everyone(room, message::Over{room.state.id(), ending, room.clock.describe(now_.instant)});
  subscriptions_.mark_finished(room.number());
}

message::State RoomBroadcaster::describe(const LiveRoom& room) const {
  BySide<std::optional<message::PlayerCard>> cards;
  for (const Side side : sides) {
    if (!room.players[side]) continue;
    message::PlayerCard& card = cards[side].emplace(card_of(*room.players[side]));
    card.online = room.players[side]->online();
    card.grace_ms = grace_left_ms(room, side);
  }
  message::State state = room.state.describe(std::move(cards));
  state.clock = room.clock.describe(now_.instant);
  state.deadline_ms = deadline_ms(room);
  if (room.invited) state.invited = card_of(*room.invited);
  return state;
}

message::Offered RoomBroadcaster::describe_offer(const LiveRoom& room, Proposal what, Side side) {
  message::Offered offered{room.state.id(), {what, side}};
  if (what == Proposal::rematch) offered.player = card_of(*room.players[side]);
  return offered;
}

std::optional<std::int64_t> RoomBroadcaster::deadline_ms(const LiveRoom& room) const {
  return awaited_until(room, now_.instant) ? std::nullopt : timeout_left_ms(room);
}

std::optional<std::int64_t> RoomBroadcaster::timeout_left_ms(const LiveRoom& room) const {
  const auto timeout = timeout_to_move(room.state, policy_);
  if (!timeout) return std::nullopt;
  const Duration used = now_.instant - room.clock.turn_started().value_or(now_.instant);
  return std::max<std::int64_t>(0, whole_ms(*timeout - used));
}

std::optional<std::int64_t> RoomBroadcaster::grace_left_ms(const LiveRoom& room, Side side) const {
  const auto ends = grace_ends(room, side, policy_.grace);
  if (!ends) return std::nullopt;
  return std::max<std::int64_t>(0, whole_ms(*ends - now_.instant));
}

void RoomBroadcaster::send_to_players(const LiveRoom& room, Outbox::Text text) {
  for (const Side side : sides) {
    if (room.players[side]) commits_.send(room.players[side]->connections, text);
  }
}

void RoomBroadcaster::send_to_watchers(const LiveRoom& room, Outbox::Text text) {
  for (const Subscriber& watcher : subscriptions_.subscribers_of(room.number())) {
    if (!room.state.side_of(watcher.player)) commits_.send(watcher.connection, text);
  }
}

}  // namespace inarow
