#include "server/play/rooms/timekeeper.hpp"

#include "server/play/rooms/deadlines.hpp"

namespace inarow {
namespace {

// A built-in opponent is always here, so its game waits for the person.
bool player_to_move_is_back(const LiveRoom& room) {
  const Side turn = room.state.game().turn();
  return room.players[room.players[turn]->level() ? other(turn) : turn]->online();
}

}  // namespace

void Timekeeper::update(LiveRoom& room) {
  if (!room.state.turn()) return;
  const Instant now = now_.instant;

  const auto frozen_until = room.clock.frozen_until();
  if (frozen_until && now < *frozen_until && !player_to_move_is_back(room)) {
    room.alarm.ring_by(*frozen_until);
    return;
  }
  actions_.thaw(room);
  if (!commits_.is_committed(room.turn_batch)) return;
  room.clock.start_turn(now);

  const auto deadline = first_deadline(room, policy_);
  if (!deadline) return;
  if (deadline->at <= now) {
    actions_.end(room, deadline->result, deadline->reason);
  } else {
    room.alarm.ring_by(deadline->at);
  }
}

void Timekeeper::freeze_all() {
  for (LiveRoom& room : rooms_.all()) {
    const bool has_time_limits = room.state.is_supervised() || room.clock.control();
    if (room.state.turn() && has_time_limits) room.clock.freeze(now_.instant + policy_.grace);
    rooms_.touch(room);
  }
}

}  // namespace inarow
