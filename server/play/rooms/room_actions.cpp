#include "server/play/rooms/room_actions.hpp"

#include "server/play/players/ratings.hpp"

namespace inarow {
namespace {

// The players change sides, and take their points with them.
event::Created rematch_of(const RoomState& finished) {
  event::Created created{.settings = finished.origin().settings, .kind = finished.origin().kind};
  event::Series& series = created.series.emplace(event::Series{finished.id()});
  for (const Side side : sides) {
    created.seats[other(side)] = finished.seat(side);
    int& points = series.half_points[other(side)];
    if (const auto& earlier = finished.origin().series) points = earlier->half_points[side];
    if (const auto& ended = finished.ended()) points += half_points(ended->result, side);
  }
  return created;
}

bool changes_ratings(const RoomState& state, Result result, Reason reason) {
  const bool no_show = reason == Reason::abandoned && !state.both_have_moved();
  return state.origin().settings.rated && result != Result::aborted && !no_show;
}

}  // namespace

LiveRoom& RoomActions::open(event::Created created) {
  give_id_and_date(created);
  LiveRoom& room = rooms_.create(std::move(created));
  seats_changed(room);
  return room;
}

void RoomActions::join(LiveRoom& room, const PlayerRef& player) {
  rooms_.record(room, event::Joined{player->number(), now_.unix_ms});
  Rooms::seat(room, room.players.x ? Side::o : Side::x, player);
  seats_changed(room);
}

void RoomActions::play(LiveRoom& room, Cell cell) {
  const RoomState& state = room.state;
  const Instant now = now_.instant;
  const Side side = state.game().turn();
  thaw(room);

  rooms_.record(room, event::Moved{cell, room.clock.remaining_after_move_ms(side, now), now_.unix_ms});
  begin_turn(room);
  broadcaster_.tell_everyone(room, message::Moved{state.id(), state.game().ply(), side, cell, state.turn(),
                                                  room.clock.describe(now)});
  commits_.after_commit(notice::MoveTold{now});

  if (state.game().outcome() == Outcome::draw) {
    end(room, Result::draw, Reason::full);
  } else if (state.game().outcome() != Outcome::pending) {
    end(room, victory_of(side), Reason::line);
  }
}

void RoomActions::offer(LiveRoom& room, Proposal what, Side side) {
  rooms_.record(room, event::Offered{what, side});
  broadcaster_.tell_everyone(room, message::Offered{room.state.id(), {what, side}});
}

void RoomActions::decline(LiveRoom& room, Proposal what, Side side) {
  rooms_.record(room, event::Declined{what, side});
  broadcaster_.tell_everyone(room, message::Declined{room.state.id(), {what, side}});
}

void RoomActions::rematch(LiveRoom& room) {
  const GameId next = open(rematch_of(room.state)).state.id();
  rooms_.record(room, event::Rematched{next});
  broadcaster_.tell_watchers(room, message::RematchStarted{room.state.id(), next});
}

void RoomActions::end(LiveRoom& room, Result result, Reason reason) {
  const RoomState& state = room.state;
  event::Ended ended{.result = result,
                     .reason = reason,
                     .remaining_ms = room.clock.remaining_ms(now_.instant),
                     .unix_ms = now_.unix_ms};
  if (changes_ratings(state, result, reason)) {
    ended.ratings = rate_game(players_, room.players, state.game().rules(), result, now_.unix_ms);
  }
  rooms_.record(room, ended);
  room.clock.thaw(now_.instant);
  room.set_clock();
  broadcaster_.tell_ending(room, {result, reason, state.game().winning_line(), ended.ratings});

  Rooms::free_players(room);
  monitor_.game_ended(state.id(), result, reason);
  notices_.post(notice::GameEnded{room.number()});
}

GameId RoomActions::forfeit(event::Created created, Result result) {
  give_id_and_date(created);
  const GameId id = created.id;
  const std::int64_t initial_ms = created.settings.time.value_or(TimeControl{}).initial_ms;
  const event::Ended ended{.result = result,
                           .reason = Reason::abandoned,
                           .remaining_ms = {initial_ms, initial_ms},
                           .unix_ms = now_.unix_ms};
  commits_.batch().add(GameChange{id.number, 0, std::move(created)});
  commits_.batch().add(GameChange{id.number, 1, ended});
  monitor_.game_ended(id, result, Reason::abandoned);
  return id;
}

void RoomActions::thaw(LiveRoom& room) {
  if (!room.clock.frozen_until()) return;
  room.clock.thaw(now_.instant);
  if (const auto clock = room.clock.describe(now_.instant)) {
    broadcaster_.tell_everyone(room, message::ClockChanged{room.state.id(), clock});
  }
}

void RoomActions::give_id_and_date(event::Created& created) {
  created.id = rooms_.next_id();
  created.unix_ms = now_.unix_ms;
}

void RoomActions::seats_changed(LiveRoom& room) {
  begin_turn(room);
  broadcaster_.tell_everyone_state(room);
  if (room.state.status() == Status::playing) notices_.post(notice::GameStarted{room.number()});
}

void RoomActions::begin_turn(LiveRoom& room) {
  room.turn_batch = commits_.batch_number();
  room.set_clock();
}

}  // namespace inarow
