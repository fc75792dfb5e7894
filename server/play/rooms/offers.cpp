#include "server/play/rooms/offers.hpp"

#include <fmt/core.h>

#include "server/play/rooms/room_refusals.hpp"

namespace inarow {
namespace {

constexpr int max_takebacks = 10;

Refused check_proposal(const RoomState& state, Proposal what) {
  if (what != Proposal::rematch) return check_playing(state);
  if (!state.seat(Side::x) || !state.seat(Side::o)) {
    return Refusal{ErrorCode::not_started, "Nobody joined this game, so there is nobody to play again."};
  }
  if (!state.ended()) return Refusal{ErrorCode::not_over, "Finish this game before asking for a rematch."};
  if (state.origin().tournament) {
    return Refusal{ErrorCode::wrong_status, "Tournament games have no rematch. Wait for your next game."};
  }
  return std::nullopt;
}

Refused check_can_take_back(const RoomState& state, Side asker) {
  if (state.origin().settings.rated || state.origin().tournament) {
    return Refusal{ErrorCode::wrong_status, "No move can be taken back in a rated game or a tournament."};
  }
  if (!state.takeback_ply(asker)) return Refusal{ErrorCode::wrong_status, "You have no move to take back."};
  if (state.takebacks() >= max_takebacks) {
    return Refusal{ErrorCode::too_many, fmt::format("A game may have {} take-backs.", max_takebacks)};
  }
  return std::nullopt;
}

// Accepting, and repeating an open offer, trouble nobody.
Refused check_not_nagging(const RoomState& state, Proposal what, Side side) {
  constexpr int max_rematch_offers = 3;
  const bool is_new = !state.has_offer(what, side) && !state.has_offer(what, other(side)) && !state.rematch();
  const int made = state.offers_made(what, side);
  if (is_new && what == Proposal::draw && made > 0) {
    return Refusal{ErrorCode::too_many, "You may offer one draw for each move of yours. Move first."};
  }
  if (is_new && what == Proposal::takeback && made > 0) {
    return Refusal{ErrorCode::too_many, "You may ask for one take-back for each move of yours. Move first."};
  }
  if (is_new && what == Proposal::rematch && made >= max_rematch_offers) {
    return Refusal{ErrorCode::too_many,
                   fmt::format("You may offer a rematch {} times. Your opponent can still offer one.",
                               max_rematch_offers)};
  }
  return std::nullopt;
}

}  // namespace

Refused Offers::offer(const Requester& requester, LiveRoom& room, Proposal what) {
  const auto side = room.side_of(*requester.player);
  if (!side) return not_a_player();
  if (auto refusal = check_proposal(room.state, what)) return refusal;
  if (auto refusal = check_not_nagging(room.state, what, *side)) return refusal;
  if (what == Proposal::rematch) return offer_rematch(requester, room, *side);
  if (what == Proposal::takeback) return offer_takeback(requester, room, *side);

  if (room.state.has_offer(Proposal::draw, other(*side))) {
    actions_.end(room, Result::draw, Reason::agreed);
  } else {
    make_offer(requester, room, Proposal::draw, *side);
  }
  return std::nullopt;
}

Refused Offers::decline(const Requester& requester, LiveRoom& room, Proposal what) {
  const auto side = room.side_of(*requester.player);
  if (!side) return not_a_player();
  if (auto refusal = check_proposal(room.state, what)) return refusal;

  if (room.state.has_offer(what, other(*side))) {
    actions_.decline(room, what, *side);
  } else {
    commits_.tell(requester.connection, message::Declined{room.state.id(), {what, *side}});
  }
  return std::nullopt;
}

Refused Offers::withdraw(const Requester& requester, LiveRoom& room, Proposal what) {
  const auto side = room.side_of(*requester.player);
  if (!side) return not_a_player();
  if (auto refusal = check_proposal(room.state, what)) return refusal;

  if (room.state.has_offer(what, *side)) {
    actions_.withdraw(room, what, *side);
  } else {
    commits_.tell(requester.connection, message::Withdrawn{room.state.id(), {what, *side}});
  }
  return std::nullopt;
}

Refused Offers::offer_takeback(const Requester& requester, LiveRoom& room, Side side) {
  const bool accepts = room.state.has_offer(Proposal::takeback, other(side));
  const Side asker = accepts ? other(side) : side;
  if (auto refusal = check_can_take_back(room.state, asker)) return refusal;
  // A built-in opponent always agrees.
  if (accepts || room.players[other(side)]->level()) {
    actions_.take_back(room, asker);
  } else {
    make_offer(requester, room, Proposal::takeback, side);
  }
  return std::nullopt;
}

Refused Offers::offer_rematch(const Requester& requester, LiveRoom& room, Side side) {
  if (const auto rematch = room.state.rematch()) return show_rematch(requester, *rematch);

  const Player& opponent = *room.players[other(side)];
  if (!opponent.may_play())
    return Refusal{ErrorCode::wrong_status, "Your opponent no longer plays here. Start a new game."};
  const bool opponent_has_offered = room.state.has_offer(Proposal::rematch, other(side));
  if (opponent_has_offered && limits_.check_free_seat(opponent)) {
    return Refusal{ErrorCode::too_many, "Your opponent has too many unfinished games. Try again later."};
  }
  if (!room.state.standing_offer() && !opponent.level()) {
    if (auto refusal = limits_.check_standing_offer(*requester.player)) return refusal;
  }
  if (auto refusal = limits_.admit_game(requester)) return refusal;
  if (!opponent_has_offered) make_offer(requester, room, Proposal::rematch, side);
  // A built-in opponent always agrees.
  if (opponent_has_offered || opponent.level()) actions_.rematch(room);
  return std::nullopt;
}

Refused Offers::show_rematch(const Requester& requester, GameId rematch) {
  const LiveRoom* room = rooms_.find(rematch);
  if (room == nullptr) return Refusal{ErrorCode::unknown_game, "The rematch is gone. Start a new game."};
  broadcaster_.tell_state(*room, requester);
  return std::nullopt;
}

// A repeated offer is answered, but troubles neither the log nor the opponent.
void Offers::make_offer(const Requester& requester, LiveRoom& room, Proposal what, Side side) {
  if (room.state.has_offer(what, side)) {
    commits_.tell(requester.connection, RoomBroadcaster::describe_offer(room, what, side));
  } else {
    actions_.offer(room, what, side);
  }
}

}  // namespace inarow
