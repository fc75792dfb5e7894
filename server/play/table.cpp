#include "server/play/table.hpp"

#include <algorithm>

namespace inarow {

BySide<std::int64_t> Table::remaining_ms(Instant now) const {
  BySide<std::int64_t> remaining = room.remaining_ms();
  if (room.clocks_run() && turn_began) {
    std::int64_t& running = remaining[room.game().turn()];
    running = std::max<std::int64_t>(0, running - whole_ms(now - *turn_began));
  }
  return remaining;
}

std::optional<message::Clock> Table::clock(Instant now) const {
  if (!room.origin().settings.time) return std::nullopt;
  return message::Clock{remaining_ms(now), room.clocks_run() && !frozen_until};
}

std::optional<Instant> Table::grace_ends(Side side, const Policy& policy) const {
  if (!room.is_supervised() || !room.turn() || !room.both_have_moved()) return std::nullopt;
  if (frozen_until || players[side]->online()) return std::nullopt;
  return std::max(players[side]->offline_since, thawed_at) + policy.grace;
}

std::optional<std::int64_t> Table::grace_ms(Side side, const Context& context) const {
  const auto ends = grace_ends(side, context.policy);
  if (!ends) return std::nullopt;
  return std::max<std::int64_t>(0, whole_ms(*ends - context.now.instant));
}

std::optional<Deadline> Table::deadline(const Policy& policy) const {
  const auto turn = room.turn();
  if (!turn || !turn_began) return std::nullopt;

  std::optional<Deadline> first;
  const auto consider = [&](Deadline deadline) {
    if (!first || deadline.at < first->at) first = deadline;
  };
  const auto walks_away = [&](Side side, Instant at) {
    const bool both_gone = !players.x->online() && !players.o->online();
    const bool never_began = !room.both_have_moved() && room.origin().kind == GameKind::paired;
    consider({at, both_gone || never_began ? Result::aborted : victory_of(other(side))});
  };

  if (room.clocks_run()) {
    consider({*turn_began + Millis(room.remaining_ms()[*turn]), victory_of(other(*turn)), Reason::time});
  } else if (room.is_supervised()) {
    walks_away(*turn,
               *turn_began + (room.both_have_moved() ? policy.move_timeout : policy.first_move_timeout));
  }
  for (const Side side : sides) {
    if (const auto ends = grace_ends(side, policy)) walks_away(side, *ends);
  }
  return first;
}

message::State Table::state(const Context& context) const {
  message::State state = room.state();
  state.clock = clock(context.now.instant);
  for (const Side side : sides) {
    if (!players[side]) continue;
    message::PlayerCard& card = state.players[side].emplace(card_of(*players[side]));
    card.online = players[side]->online();
    card.grace_ms = grace_ms(side, context);
  }
  return state;
}

}  // namespace inarow
