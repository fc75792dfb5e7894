#include "server/play/rooms/deadlines.hpp"

#include <algorithm>

namespace inarow {
namespace {

Deadline walking_away(const LiveRoom& room, Side side, Instant at) {
  const bool both_gone = !room.players.x->online() && !room.players.o->online();
  const bool never_began = !room.state.both_have_moved() && room.state.origin().kind == GameKind::paired;
  return {at, both_gone || never_began ? Result::aborted : victory_of(other(side)), Reason::abandoned};
}

std::optional<Deadline> deadline_to_move(const LiveRoom& room, Side side, Instant turn_started,
                                         const Policy& policy) {
  if (const auto at = room.clock.runs_out_at()) return Deadline{*at, victory_of(other(side)), Reason::time};
  if (!room.state.is_supervised()) return std::nullopt;
  const Duration timeout = room.state.both_have_moved() ? policy.move_timeout : policy.first_move_timeout;
  return walking_away(room, side, turn_started + timeout);
}

}  // namespace

std::optional<Deadline> first_deadline(const LiveRoom& room, const Policy& policy) {
  const auto turn = room.state.turn();
  const auto turn_started = room.clock.turn_started();
  if (!turn || !turn_started) return std::nullopt;

  std::optional<Deadline> first = deadline_to_move(room, *turn, *turn_started, policy);
  for (const Side side : sides) {
    const auto at = grace_ends(room, side, policy.grace);
    if (at && (!first || *at < first->at)) first = walking_away(room, side, *at);
  }
  return first;
}

std::optional<Instant> grace_ends(const LiveRoom& room, Side side, Duration grace) {
  const RoomState& state = room.state;
  if (!state.is_supervised() || !state.turn() || !state.both_have_moved()) return std::nullopt;
  if (room.clock.frozen_until() || room.players[side]->online()) return std::nullopt;
  return std::max(room.players[side]->offline_since, room.clock.thawed_at()) + grace;
}

}  // namespace inarow
