#include "server/play/rooms/timekeeper.hpp"

#include <utility>

#include "server/play/rooms/deadlines.hpp"

namespace inarow {

void Timekeeper::update(LiveRoom& room) {
  if (!room.state.turn()) return;
  const Instant now = now_.instant;

  if (const auto until = awaited_until(room, now)) {
    actions_.freeze(room, *until);
    room.alarm.ring_by(*until);
    return;
  }
  actions_.thaw(room);
  if (!commits_.is_committed(room.turn_batch)) return;
  room.clock.start_turn(now);

  const auto deadline = first_deadline(room, policy_);
  if (!deadline) return;
  if (deadline->at > now) {
    room.alarm.ring_by(deadline->at);
  } else if (roll_call_.has_heard(*room.players[deadline->side], deadline->at)) {
    actions_.end(room, deadline->result, deadline->reason, deadline->detail);
  } else {
    roll_call_.await_end(room.number());
  }
}

// By their alarms, which wait out an outage and ring before the next move is read.
void Timekeeper::end_roll_call() {
  for (const GameNumber game : roll_call_.end()) {
    if (LiveRoom* room = rooms_.find(game)) room->alarm.ring_by(now_.instant);
  }
}

void Timekeeper::adopt(LiveRoom& room) {
  const auto turn_starts = sleeping_clocks_.hand_back(room.number());
  if (turn_starts && *turn_starts <= now_.instant) {
    room.clock.start_turn(*turn_starts);
    room.excused_until[other(room.state.seat_to_act())] = all_excused_until_;
    // At once, so that a late move finds its game over.
    update(room);
  } else if (const Instant until = turn_starts.value_or(all_excused_until_); until > now_.instant) {
    for (const Side side : sides) excuse(room, side, until);
  }
}

void Timekeeper::excuse_everyone() {
  all_excused_until_ = now_.instant + policy_.grace;
  for (LiveRoom& room : rooms_.all()) {
    for (const Side side : sides) excuse(room, side, all_excused_until_);
    room.freeze_is_untold = room.clock.frozen_until().has_value();
    rooms_.touch(room);
  }
}

void Timekeeper::excuse(Player& player) {
  // Once an absence, or a login that always fails would hold the opponent for ever.
  if (player.online() || std::exchange(player.login_has_failed, true)) return;
  for (const GameNumber game : player.games) {
    LiveRoom& room = rooms_.at(game);
    excuse(room, room.side_of(player).value(), now_.instant + policy_.grace);
    room.freeze_is_untold = room.clock.frozen_until().has_value();
    rooms_.touch(room);
  }
}

void Timekeeper::excuse(LiveRoom& room, Side side, Instant until) {
  const bool has_time_limits = room.state.is_supervised() || room.clock.control();
  if (!room.state.turn() || !has_time_limits) return;
  room.excused_until[side] = until;
  room.resumed_at.reset();
  room.clock.freeze(until);
}

}  // namespace inarow
