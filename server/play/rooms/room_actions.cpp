#include "server/play/rooms/room_actions.hpp"

#include <utility>

#include "server/play/players/ratings.hpp"
#include "server/play/rooms/deadlines.hpp"

namespace inarow {
namespace {

// Each player starts in the seat that the other started in, and takes their points with them.
event::Created rematch_of(const RoomState& finished) {
  event::Created created{.settings = finished.origin().settings,
                         .kind = finished.origin().kind,
                         .opening = finished.origin().opening};
  event::Series& series = created.series.emplace(event::Series{finished.id()});
  for (const Side side : sides) {
    const Side seat_at_end = finished.seat_now(side);
    created.seats[other(side)] = finished.seat(seat_at_end);
    int& points = series.half_points[other(side)];
    if (const auto& earlier = finished.origin().series) points = earlier->half_points[side];
    if (const auto& ended = finished.ended()) points += half_points(ended->result, seat_at_end);
  }
  return created;
}

bool changes_ratings(const RoomState& state, Result result) {
  return state.origin().settings.rated && result != Result::aborted && state.both_have_moved();
}

}  // namespace

LiveRoom& RoomActions::open(event::Created created) {
  created.id = rooms_.next_id();
  created.unix_ms = now_.unix_ms;
  LiveRoom& room = rooms_.create(std::move(created));
  seats_changed(room);
  if (room.invited) broadcaster_.tell_challenge(room, room.invited->connections);
  return room;
}

void RoomActions::admit(LiveRoom& room, const Player& newcomer) {
  rooms_.record(room, event::Admitted{newcomer.number()});
}

void RoomActions::join(LiveRoom& room, const PlayerRef& player) {
  // Or a stranger who challenges a bot and walks away would hold it for a week.
  const bool is_supervised = room.invited && player->bot;
  rooms_.record(room, event::Joined{player->number(), now_.unix_ms, is_supervised});
  Rooms::seat(room, room.players.x ? Side::o : Side::x, player);
  room.invited.reset();
  Rooms::list_offer(room);
  seats_changed(room);
}

void RoomActions::play(LiveRoom& room, Cell cell) {
  const RoomState& state = room.state;
  const Side mark = state.game().turn();
  rooms_.record(room, event::Moved{cell, end_turn(room), now_.unix_ms});
  pass_turn(room);
  broadcaster_.tell_everyone(
      room,
      message::Moved{state.id(), state.game().ply(), mark, cell, state.turn(), state.phase(),
                     state.forbidden(), room.clock.describe(now_.instant), broadcaster_.deadline_ms(room)});
  commits_.after_commit(notice::MoveTold{now_.real()});

  if (state.game().outcome() == Outcome::draw) {
    end(room, Result::draw, Reason::full);
  } else if (state.game().outcome() != Outcome::pending) {
    end(room, victory_of(mark), Reason::line);
  }
}

void RoomActions::choose(LiveRoom& room, Choice choice) {
  const bool changes_seats = room.state.swap2().value().changes_seats(choice);
  rooms_.record(room, event::Chose{choice, changes_seats, end_turn(room), now_.unix_ms});
  if (changes_seats) {
    room.players.exchange();
    room.excused_until.exchange();
  }
  pass_turn(room);
  broadcaster_.tell_everyone_state(room);
}

void RoomActions::offer(LiveRoom& room, Proposal what, Side side) {
  rooms_.record(room, event::Offered{what, side});
  Rooms::list_offer(room);
  broadcaster_.tell_everyone(room, RoomBroadcaster::describe_offer(room, what, side));
}

void RoomActions::decline(LiveRoom& room, Proposal what, Side side) {
  rooms_.record(room, event::Declined{what, side});
  Rooms::list_offer(room);
  broadcaster_.tell_everyone(room, message::Declined{room.state.id(), {what, side}});
}

void RoomActions::withdraw(LiveRoom& room, Proposal what, Side side) {
  drop_offer(room, {room.state.id(), {what, side}});
}

void RoomActions::lapse(LiveRoom& room) {
  const StandingOffer offer = room.state.standing_offer().value();
  if (offer.what == Proposal::challenge) return end(room, Result::aborted, Reason::cancelled, Detail::lapsed);
  drop_offer(room, {room.state.id(), {offer.what, offer.side}, true});
}

void RoomActions::take_back(LiveRoom& room, Side asker) {
  thaw(room);
  rooms_.record(room, event::TookBack{room.state.takeback_ply(asker).value(),
                                      room.clock.remaining_after_takeback_ms(now_.instant), now_.unix_ms});
  // Its ply may come round again, with another position.
  room.search.reset();
  pass_turn(room);
  broadcaster_.tell_everyone_state(room);
}

void RoomActions::rematch(LiveRoom& room) {
  const GameId next = open(rematch_of(room.state)).state.id();
  rooms_.record(room, event::Rematched{next});
  Rooms::list_offer(room);
  broadcaster_.tell_watchers(room, message::RematchStarted{room.state.id(), next});
}

void RoomActions::end(LiveRoom& room, Result result, Reason reason, std::optional<Detail> detail) {
  const RoomState& state = room.state;
  event::Ended ended{.result = result,
                     .reason = reason,
                     .remaining_ms = room.clock.remaining_ms(now_.instant),
                     .unix_ms = now_.unix_ms,
                     .detail = detail};
  if (changes_ratings(state, result)) {
    ended.ratings = rate_game(players_, room.players, state.game().rules(), result, now_.unix_ms);
  }
  if (room.invited) close_challenge(room, detail);
  rooms_.record(room, ended);
  room.clock.thaw();
  room.set_clock();
  broadcaster_.tell_ending(room, {result, reason, state.game().winning_line(), ended.ratings, detail});

  Rooms::free_players(room);
  Rooms::list_offer(room);
  if (room.players.x && room.players.o && !state.origin().tournament) {
    for (const Side side : sides) room.players[side]->last_opponent = room.players[other(side)]->number();
  }
  monitor_.game_ended(state.id(), result, reason);
  notices_.post(notice::GameEnded{room.number()});
}

void RoomActions::freeze(LiveRoom& room, Instant until) {
  const bool was_running = !room.clock.frozen_until();
  room.clock.freeze(until);
  if (std::exchange(room.freeze_is_untold, false) || was_running) broadcaster_.tell_clock(room);
}

void RoomActions::thaw(LiveRoom& room) {
  if (!room.clock.frozen_until()) return;
  room.clock.thaw();
  room.freeze_is_untold = false;
  if (!room.resumed_at) room.resumed_at = now_.instant;
  broadcaster_.tell_clock(room);
}

void RoomActions::drop_offer(LiveRoom& room, const message::Withdrawn& withdrawn) {
  rooms_.record(room, event::Withdrawn{withdrawn.offer.what, withdrawn.offer.side});
  Rooms::list_offer(room);
  broadcaster_.tell_everyone(room, withdrawn);
}

void RoomActions::close_challenge(const LiveRoom& room, std::optional<Detail> detail) {
  const Side challenger = room.state.standing_offer().value().side;
  if (detail == Detail::declined) {
    broadcaster_.tell_challenge_declined(room, other(challenger));
  } else {
    broadcaster_.tell_challenge_withdrawn(room, challenger, detail == Detail::lapsed);
  }
}

void RoomActions::seats_changed(LiveRoom& room) {
  begin_turn(room);
  broadcaster_.tell_everyone_state(room);
  if (room.state.status() == Status::playing) notices_.post(notice::GameStarted{room.number()});
}

std::int64_t RoomActions::end_turn(LiveRoom& room) {
  const Side side = room.state.seat_to_act();
  thaw(room);
  room.excused_until[side].reset();
  return room.clock.remaining_after_move_ms(side, now_.instant);
}

void RoomActions::pass_turn(LiveRoom& room) {
  begin_turn(room);
  if (const auto until = awaited_until(room, now_.instant)) room.clock.freeze(*until);
}

void RoomActions::begin_turn(LiveRoom& room) {
  room.turn_batch = commits_.batch_number();
  room.set_clock();
}

}  // namespace inarow
