#include "server/play/rooms/rooms.hpp"

namespace inarow {
namespace {

// A game of hours or days can be played alongside others.
bool is_pressing(const RoomState& state) {
  constexpr std::chrono::hours longest_pressing_clock(3);
  const auto& time = state.origin().settings.time;
  return time ? Millis(time->initial_ms) <= longest_pressing_clock : state.is_supervised();
}

// Some are null: only a challenge has someone invited, and then a seat is free.
std::array<Player*, 3> parties_of(const LiveRoom& room) {
  return {room.players.x.get(), room.players.o.get(), room.invited.get()};
}

void unlist_offer(const LiveRoom& room) {
  for (Player* party : parties_of(room)) {
    if (party != nullptr) std::erase(party->offers, room.number());
  }
}

// So that it can lapse. Rematch offers to a player have no limit, and so they keep nothing in memory.
bool has_attended_rematch_offer(const LiveRoom& room) {
  const auto offer = room.state.standing_offer();
  return offer && room.players[offer->side]->online();
}

}  // namespace

LiveRoom* Rooms::install(const GameLog& log) {
  if (find(std::get<event::Created>(log.at(0)).id.number) != nullptr) return nullptr;
  return &add_with_players(RoomState::replay(log));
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
  if (const auto invited = room.state.invited()) room.invited = players_.find(*invited);
  list_offer(room);
  return room;
}

void Rooms::seat(LiveRoom& room, Side side, const PlayerRef& player) {
  room.players[side] = player;
  if (room.state.ended()) return;
  if (!player->level()) player->games.push_back(room.number());
  if (!room.players[other(side)] || !is_pressing(room.state)) return;
  for (const Side each : sides) {
    if (!room.players[each]->level()) room.players[each]->pressing_games.push_back(room.number());
  }
}

void Rooms::free_players(LiveRoom& room) {
  for (const Side side : sides) {
    if (!room.players[side]) continue;
    std::erase(room.players[side]->games, room.number());
    std::erase(room.players[side]->pressing_games, room.number());
  }
}

void Rooms::list_offer(LiveRoom& room) {
  unlist_offer(room);
  if (!room.state.standing_offer()) return;
  for (Player* party : parties_of(room)) {
    if (party != nullptr) party->offers.push_back(room.number());
  }
}

void Rooms::evict(LiveRoom& room) {
  free_players(room);
  unlist_offer(room);
  LogCache::evict(room);
}

bool Rooms::is_unattended(const LiveRoom& room) const {
  if (!may_evict(room) || room.search) return false;
  if (room.state.ended()) return !has_attended_rematch_offer(room);
  if (room.state.is_supervised()) return false;
  for (const Player* party : parties_of(room)) {
    if (party != nullptr && !party->connections.empty()) return false;
  }
  return !subscriptions_.has_subscribers(room.number());
}

}  // namespace inarow
