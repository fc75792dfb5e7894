#include "server/play/matchmaking/invitations.hpp"

#include "server/play/players/older_bots.hpp"
#include "server/play/rooms/room_refusals.hpp"

namespace inarow {
namespace {

Refused check_can_cancel(const Requester& requester, const LiveRoom& room) {
  if (!room.side_of(*requester.player)) return not_a_player();
  if (room.state.status() == Status::over) return game_over();
  if (room.state.status() == Status::playing) {
    return Refusal{ErrorCode::wrong_status, "This game has started. Resign it or offer a draw."};
  }
  return std::nullopt;
}

Refusal not_invited() { return {ErrorCode::not_a_player, "This game is no challenge to you."}; }

}  // namespace

Refused Invitations::create(const Requester& requester, const request::Create& create) {
  event::Created created{.settings = create.settings, .kind = GameKind::invited, .opening = create.moves};
  std::optional<Level> opponent = create.opponent;
  if (create.invite) {
    const PlayerRef invited = players_.find(parse_id_as<PlayerId>(*create.invite).value_or(PlayerId{}));
    if (auto refusal = check_can_challenge(*requester.player, invited)) return refusal;
    opponent = invited->level();
    if (!opponent) created.invited = invited->number();
  }
  if (auto refusal = limits_.admit_game(requester)) return refusal;

  const Side side = create.side ? *create.side : random_side(random_);
  created.seats[side] = requester.player->number();
  if (opponent) {
    created.kind = GameKind::computer;
    created.settings.rated = false;
    created.seats[other(side)] = number_of(*opponent);
  }
  actions_.open(std::move(created));
  return std::nullopt;
}

Refused Invitations::join(const Requester& requester, LiveRoom& room) {
  if (auto refusal = check_can_play(requester, room.state.game().rules())) return refusal;
  if (room.side_of(*requester.player)) {
    broadcaster_.tell_state(room, requester);
    return std::nullopt;
  }
  if (room.state.status() == Status::over) return game_over();
  if (room.state.status() == Status::playing) {
    return Refusal{ErrorCode::seat_taken, "Both seats are taken. You can watch this game."};
  }
  if (room.invited && room.invited != requester.player) {
    return Refusal{ErrorCode::not_a_player, "This is a challenge to another player. You can only watch it."};
  }
  if (auto refusal = limits_.check_free_seat(*requester.player)) return refusal;
  actions_.join(room, requester.player);
  return std::nullopt;
}

Refused Invitations::cancel(const Requester& requester, LiveRoom& room) {
  if (auto refusal = check_can_cancel(requester, room)) return refusal;
  commits_.tell(requester.connection, message::Cancelled{room.state.id()});
  actions_.end(room, Result::aborted, Reason::cancelled);
  return std::nullopt;
}

Refused Invitations::decline_challenge(const Requester& requester, LiveRoom& room) {
  if (room.state.origin().invited != requester.player->number()) return not_invited();
  if (room.state.status() == Status::over) return game_over();
  if (room.state.status() == Status::playing) {
    return Refusal{ErrorCode::wrong_status, "You have joined this game. Resign it or offer a draw."};
  }
  actions_.end(room, Result::aborted, Reason::cancelled, Detail::declined);
  return std::nullopt;
}

Refused Invitations::withdraw_challenge(const Requester& requester, LiveRoom& room) {
  if (auto refusal = check_can_cancel(requester, room)) return refusal;
  const Side side = room.side_of(*requester.player).value();
  commits_.tell(requester.connection, message::Withdrawn{room.state.id(), {Proposal::challenge, side}});
  actions_.end(room, Result::aborted, Reason::cancelled);
  return std::nullopt;
}

Refused Invitations::check_can_challenge(const Player& challenger, const PlayerRef& invited) const {
  if (!invited || invited->erased)
    return Refusal{ErrorCode::unknown_player, "There is no such player. Check their id."};
  if (invited.get() == &challenger) {
    return Refusal{ErrorCode::bad_field, "`invite` must be another player's id, not your own.", "invite"};
  }
  if (!invited->takes_challenges || invited->banned)
    return Refusal{ErrorCode::challenges_off, "This player takes no challenges."};
  return invited->level() ? std::nullopt : limits_.check_challenge(challenger, *invited);
}

}  // namespace inarow
