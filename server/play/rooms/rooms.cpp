#include "server/play/rooms/rooms.hpp"

namespace inarow {

void Rooms::install(const GameLog& log) {
  if (find(std::get<event::Created>(log.at(0)).id.number) == nullptr)
    add_with_players(RoomState::replay(log));
}

LiveRoom& Rooms::create(event::Created created) {
  LiveRoom& room = add_with_players(RoomState(created));
  record(room, std::move(created));
  return room;
}

LiveRoom& Rooms::add_with_players(RoomState&& state) {
  const GameNumber number = state.id().number;
  LiveRoom& room = add(number, std::move(state), timers_);
  for (const Side side : sides) {
    if (const auto player = room.state.seat(side)) seat(room, side, players_.find(*player));
  }
  return room;
}

void Rooms::seat(LiveRoom& room, Side side, const PlayerRef& player) {
  room.players[side] = player;
  if (!room.state.ended() && !player->level()) player->games.push_back(room.number());
}

void Rooms::free_players(LiveRoom& room) {
  for (const Side side : sides) {
    if (room.players[side]) std::erase(room.players[side]->games, room.number());
  }
}

void Rooms::evict_if_idle(LiveRoom& room) {
  if (!may_evict(room) || !is_idle(room)) return;
  free_players(room);
  evict(room);
}

bool Rooms::is_idle(const LiveRoom& room) const {
  const RoomState& state = room.state;
  if (room.search) return false;
  if (state.ended()) return true;
  if (state.is_supervised() || state.charged_side() || room.clock.frozen_until()) return false;
  for (const Side side : sides) {
    if (room.players[side] && !room.players[side]->connections.empty()) return false;
  }
  return !subscriptions_.has_subscribers(room.number());
}

}  // namespace inarow
