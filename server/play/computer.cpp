#include "server/play/computer.hpp"

#include <algorithm>
#include <utility>

#include "engine/search/searcher.hpp"

namespace inarow {
namespace {

std::optional<search::TimeLeft> time_left(const Table& table, Side side, Instant now) {
  const auto& time = table.room.origin().settings.time;
  if (!time) return std::nullopt;
  return search::TimeLeft{Millis(table.remaining_ms(now)[side]), Millis(time->increment_ms), time->per_move};
}

// How long past its deadline a starved search is waited for.
Millis patience(const std::optional<search::TimeLeft>& clock, Millis think) {
  constexpr Millis longest(3000);
  if (!clock) return longest;
  const Millis spare = std::max(Millis(0), clock->remaining - think);
  return std::min(longest, clock->per_move ? spare / 3 : spare / 10);
}

}  // namespace

void Computer::attend(Table& table) {
  const Room& room = table.room;
  if (room.origin().kind != GameKind::computer || table.searching) return;
  const Side side = table.players.x->level() ? Side::x : Side::o;
  const bool draw_offered = room.has_offer(Proposal::draw, other(side));
  if (room.turn() != side && !draw_offered) return;

  const Number game = room.id().number;
  const std::uint64_t ticket = ++last_ticket_;
  const Instant now = context_.now.instant;
  const auto clock = time_left(table, side, now);
  const Millis think = search::think_time(clock);
  const Instant give_up_at = now + think + patience(clock, think);

  const auto overdue = [this, game, ticket] { overdue_.push_back({game, ticket}); };
  Search& search = searches_.try_emplace(game, context_.timers, overdue).first->second;
  search.ticket = ticket;
  search.ply = room.game().ply();
  search.side = side;
  search.alarm.ring_by(give_up_at);
  table.searching = true;
  opponents_.think({game, ticket, room.game().rules(), room.game().moves(), side,
                    table.players[side]->level().value_or(Level::easy), draw_offered, now + think, give_up_at,
                    context_.random.next()});
}

void Computer::searched(const SearchResult& result) {
  const auto found = searches_.find(result.game);
  if (found == searches_.end() || found->second.ticket != result.ticket) return;
  const int ply = found->second.ply;
  const Side side = found->second.side;
  searches_.erase(found);

  Table& table = *games_.find(result.game);
  const Room& room = table.room;
  table.searching = false;
  games_.unsettle(table);
  if (!context_.storage_works || table.frozen_until || room.ended() || room.game().ply() != ply) return;

  if (room.has_offer(Proposal::draw, other(side))) {
    if (result.accepts_draw) {
      games_.end(table, Result::draw, Reason::agreed);
      return;
    }
    games_.decline(table, Proposal::draw, side);
  }
  if (room.turn() != side) return;
  const Game& game = room.game();
  const bool found_move = result.move && !game.check(side, *result.move);
  games_.play(table, found_move ? *result.move
                                : search::quick_move(game.rules(), game.moves(), context_.random.next()));
}

void Computer::settle() {
  for (const SearchResult& nothing : std::exchange(overdue_, {})) searched(nothing);
}

}  // namespace inarow
