#include "server/play/referee.hpp"

#include <fmt/core.h>

namespace inarow {
namespace {

Refusal not_a_player() {
  return {ErrorCode::not_a_player, "You have no seat in this game. You can only watch it."};
}

}  // namespace

Refused Referee::operator()(const request::CancelGame& /*cancel*/) const {
  if (!own_side()) return not_a_player();
  if (table.room.status() == Status::over) return table.room.check_playing();
  if (table.room.status() == Status::playing) {
    return Refusal{ErrorCode::wrong_status, "This game has started. Resign it or offer a draw."};
  }
  context.ledger.tell(session.id, message::Cancelled{table.room.id()});
  games.end(table, Result::aborted, Reason::cancelled);
  return std::nullopt;
}

Refused Referee::operator()(const request::Join& /*join*/) const {
  if (own_side()) {
    games.tell_state(table, session);
    return std::nullopt;
  }
  if (table.room.status() == Status::over) return table.room.check_playing();
  if (table.room.status() == Status::playing) {
    return Refusal{ErrorCode::seat_taken, "Both seats are taken. You can watch this game."};
  }
  if (auto refusal = lobby.check_free_seat(*session.player)) return refusal;
  games.join(table, session.player);
  return std::nullopt;
}

Refused Referee::operator()(const request::Watch& /*watch*/) const {
  const std::size_t limit = context.policy.max_watched;
  const Room& room = table.room;
  // Players hear of their games anyway.
  if (!own_side() && !games.audience().add(session, room.id().number, room.ended().has_value(), limit)) {
    return Refusal{ErrorCode::too_many,
                   fmt::format("A connection may watch {} games. Unwatch one first.", limit)};
  }
  games.tell_state(table, session);
  return std::nullopt;
}

Refused Referee::operator()(const request::Unwatch& /*unwatch*/) const {
  games.audience().remove(session, table.room.id().number);
  games.unsettle(table);
  context.ledger.tell(session.id, message::Unwatched{table.room.id()});
  return std::nullopt;
}

Refused Referee::operator()(const request::Resign& /*resign*/) const {
  const auto side = own_side();
  if (!side) return not_a_player();
  if (auto refusal = table.room.check_playing()) return refusal;
  games.end(table, victory_of(other(*side)), Reason::resign);
  return std::nullopt;
}

Refused Referee::operator()(const request::Move& move) const {
  const auto side = own_side();
  if (!side) return not_a_player();
  if (move.ply && table.room.is_repeat(*side, move)) {
    context.ledger.tell(session.id, message::Duplicate{table.room.id(), *move.ply});
    return std::nullopt;
  }
  if (auto refusal = table.room.check_move(*side, move)) return refusal;
  games.play(table, move.cell);
  return std::nullopt;
}

Refused Referee::check_proposal(Proposal what) const {
  const Room& room = table.room;
  if (what == Proposal::draw) return room.check_playing();
  if (!room.seat(Side::x) || !room.seat(Side::o)) {
    return Refusal{ErrorCode::not_started, "Nobody joined this game, so there is nobody to play again."};
  }
  if (!room.ended()) return Refusal{ErrorCode::not_over, "Finish this game before asking for a rematch."};
  if (room.origin().tournament) {
    return Refusal{ErrorCode::wrong_status, "Tournament games have no rematch. Wait for your next game."};
  }
  return std::nullopt;
}

Refused Referee::operator()(const request::Offer& offer) const {
  const auto side = own_side();
  if (!side) return not_a_player();
  if (auto refusal = check_proposal(offer.what)) return refusal;
  if (offer.what == Proposal::rematch) return offer_rematch(*side);
  if (table.room.has_offer(Proposal::draw, other(*side))) {
    games.end(table, Result::draw, Reason::agreed);
  } else {
    make_offer(Proposal::draw, *side);
  }
  return std::nullopt;
}

Refused Referee::offer_rematch(Side side) const {
  if (const auto next = table.room.rematch()) {
    const Table* rematch = games.find(*next);
    if (rematch == nullptr) return Refusal{ErrorCode::unknown_game, "The rematch is gone. Start a new game."};
    games.tell_state(*rematch, session);
    return std::nullopt;
  }
  const Player& opponent = *table.players[other(side)];
  const bool completes_pair = table.room.has_offer(Proposal::rematch, other(side));
  if (completes_pair && lobby.check_free_seat(opponent)) {
    return Refusal{ErrorCode::too_many, "Your opponent has too many unfinished games. Try again later."};
  }
  if (auto refusal = lobby.admit_game(session)) return refusal;
  if (!completes_pair) make_offer(Proposal::rematch, side);
  if (completes_pair || opponent.level()) games.rematch(table);
  return std::nullopt;
}

void Referee::make_offer(Proposal what, Side side) const {
  if (table.room.has_offer(what, side)) {
    context.ledger.tell(session.id, message::Offered{table.room.id(), {what, side}});
  } else {
    games.offer(table, what, side);
  }
}

Refused Referee::operator()(const request::Decline& decline) const {
  const auto side = own_side();
  if (!side) return not_a_player();
  if (auto refusal = check_proposal(decline.what)) return refusal;
  if (table.room.has_offer(decline.what, other(*side))) {
    games.decline(table, decline.what, *side);
  } else {
    context.ledger.tell(session.id, message::Declined{table.room.id(), {decline.what, *side}});
  }
  return std::nullopt;
}

}  // namespace inarow
