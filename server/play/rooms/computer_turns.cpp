#include "server/play/rooms/computer_turns.hpp"

#include <algorithm>

#include "engine/search/searcher.hpp"

namespace inarow {
namespace {

Side computer_side(const LiveRoom& room) { return room.players.x->level() ? Side::x : Side::o; }

std::optional<search::TimeLeft> time_left(const Clock& clock, Side side, Instant now) {
  const auto& control = clock.control();
  if (!control) return std::nullopt;
  return search::TimeLeft{Millis(clock.remaining_ms(now)[side]), Millis(control->increment_ms),
                          control->per_move};
}

// How long past its deadline a starved search is waited for.
Millis patience(const std::optional<search::TimeLeft>& left, Millis think) {
  constexpr Millis longest(3000);
  if (!left) return longest;
  const Millis spare = std::max(Millis(0), left->remaining - think);
  return std::min(longest, left->per_move ? spare / 3 : spare / 10);
}

// The rules have the last word, whatever the search or its stand-in says.
Cell legal_move(const Game& game, std::optional<Cell> searched, Random& random) {
  if (searched && !game.check(game.turn(), *searched)) return *searched;
  const Cell quick = search::quick_move(game.rules(), game.moves(), random.next());
  return game.check(game.turn(), quick) ? game.legal_moves().front() : quick;
}

// Without a search it takes o, who has the next move.
Choice legal_choice(const RoomState& state, std::optional<Choice> searched) {
  return searched && state.swap2().value().allows(state.game().ply(), *searched) ? *searched : Choice::o;
}

}  // namespace

void ComputerTurns::search_if_owed(LiveRoom& room) {
  const RoomState& state = room.state;
  if (state.origin().kind != GameKind::computer || room.search) return;
  if (!state.turn() || !room.clock.turn_started()) return;
  const Side side = computer_side(room);
  const bool draw_offered = state.has_offer(Proposal::draw, other(side));
  if (state.turn() != side && !draw_offered) return;

  const auto left = time_left(room.clock, side, now_.instant);
  const Millis think = search::think_time(left);
  room.search = std::make_unique<PendingSearch>(timers_, room.number());
  PendingSearch& pending = *room.search;
  pending.ticket = ++last_ticket_;
  pending.ply = state.game().ply();
  pending.phase = state.phase();
  pending.give_up_at = now_.instant + think + patience(left, think);
  pending.alarm.ring_by(pending.give_up_at);

  opponents_.think({.game = room.number(),
                    .ticket = pending.ticket,
                    .rules = state.game().rules(),
                    .moves = state.game().moves(),
                    .side = side,
                    .is_to_act = state.turn() == side,
                    .phase = state.phase(),
                    .level = room.players[side]->level().value_or(Level::easy),
                    .address = room.players[other(side)]->address,
                    .think = think,
                    .useless_after = pending.give_up_at - now_.instant,
                    .seed = random_.next()});
}

void ComputerTurns::searched(const SearchResult& result) {
  LiveRoom* room = rooms_.find(result.game);
  if (room != nullptr && room->search && room->search->ticket == result.ticket) finish_search(*room, result);
}

void ComputerTurns::give_up_if_overdue(LiveRoom& room) {
  if (room.search && room.search->give_up_at <= now_.instant) finish_search(room, SearchResult{});
}

void ComputerTurns::finish_search(LiveRoom& room, const SearchResult& result) {
  const Game& game = room.state.game();
  const bool position_stands =
      !room.state.ended() && game.ply() == room.search->ply && room.state.phase() == room.search->phase;
  room.search.reset();
  // If the result goes unused, this leads to a new search.
  rooms_.touch(room);
  if (!position_stands || !commits_.storage_works() || room.clock.frozen_until()) return;

  const Side side = computer_side(room);
  if (room.state.has_offer(Proposal::draw, other(side))) {
    if (result.accepts_draw) return actions_.end(room, Result::draw, Reason::agreed);
    actions_.decline(room, Proposal::draw, side);
  }
  if (room.state.turn() != side) return;
  if (room.state.phase() == Phase::choose)
    return actions_.choose(room, legal_choice(room.state, result.choice));
  actions_.play(room, legal_move(game, result.move, random_));
}

}  // namespace inarow
