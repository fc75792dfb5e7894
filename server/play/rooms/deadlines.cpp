#include "server/play/rooms/deadlines.hpp"

#include <algorithm>

namespace inarow {
namespace {

Deadline walking_away(const LiveRoom& room, Side side, Instant at, Detail detail) {
  const bool both_gone = !room.players.x->online() && !room.players.o->online();
  const bool never_began = !room.state.both_have_moved() && room.state.origin().kind != GameKind::tournament;
  return {at, side, both_gone || never_began ? Result::aborted : victory_of(other(side)), Reason::abandoned,
          detail};
}

std::optional<Deadline> deadline_to_move(const LiveRoom& room, Side side, Instant turn_started,
                                         const Policy& policy) {
  if (const auto at = room.clock.runs_out_at())
    return Deadline{*at, side, victory_of(other(side)), Reason::time};
  const auto timeout = timeout_to_move(room.state, policy);
  if (!timeout) return std::nullopt;
  const Detail detail = room.state.both_have_moved() ? Detail::idle : Detail::no_first_move;
  return walking_away(room, side, turn_started + *timeout, detail);
}

}  // namespace

std::optional<Deadline> first_deadline(const LiveRoom& room, const Policy& policy) {
  const auto turn = room.state.turn();
  const auto turn_started = room.clock.turn_started();
  if (!turn || !turn_started) return std::nullopt;

  std::optional<Deadline> first = deadline_to_move(room, *turn, *turn_started, policy);
  for (const Side side : sides) {
    const auto at = grace_ends(room, side, policy.grace);
    if (at && (!first || *at < first->at)) first = walking_away(room, side, *at, Detail::offline);
  }
  return first;
}

std::optional<Duration> timeout_to_move(const RoomState& state, const Policy& policy) {
  if (!state.is_supervised() || !state.turn() || state.charged_side()) return std::nullopt;
  if (state.both_have_moved()) return policy.move_timeout;
  const auto own_ms = state.origin().first_move_ms;
  return own_ms ? Millis(*own_ms) : policy.first_move_timeout;
}

std::optional<Instant> grace_ends(const LiveRoom& room, Side side, Duration grace) {
  const RoomState& state = room.state;
  if (!state.is_supervised() || !state.turn() || !state.both_have_moved()) return std::nullopt;
  if (!room.resumed_at || room.players[side]->online()) return std::nullopt;
  return std::max(room.players[side]->offline_since, *room.resumed_at) + grace;
}

std::optional<Instant> awaited_until(const LiveRoom& room, Instant now) {
  const auto turn = room.state.turn();
  if (!turn) return std::nullopt;
  // A built-in opponent is always here, so its game waits for the person.
  const Side side = room.players[*turn]->level() ? other(*turn) : *turn;
  const auto until = room.excused_until[side];
  return until > now && !room.players[side]->online() ? until : std::nullopt;
}

}  // namespace inarow
