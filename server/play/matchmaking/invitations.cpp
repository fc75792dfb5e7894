#include "server/play/matchmaking/invitations.hpp"

#include "server/play/players/older_bots.hpp"
#include "server/play/rooms/room_refusals.hpp"

namespace inarow {

Refused Invitations::create(const Requester& requester, const request::Create& create) {
  if (auto refusal = limits_.admit_game(requester)) return refusal;
  event::Created created{.settings = create.settings, .kind = GameKind::invited};
  const Side side = create.side ? *create.side : random_side(random_);
  created.seats[side] = requester.player->number();
  if (create.opponent) {
    created.kind = GameKind::computer;
    created.settings.rated = false;
    created.seats[other(side)] = number_of(*create.opponent);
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
  if (auto refusal = limits_.check_free_seat(*requester.player)) return refusal;
  actions_.join(room, requester.player);
  return std::nullopt;
}

Refused Invitations::cancel(const Requester& requester, LiveRoom& room) {
  if (!room.side_of(*requester.player)) return not_a_player();
  if (room.state.status() == Status::over) return game_over();
  if (room.state.status() == Status::playing) {
    return Refusal{ErrorCode::wrong_status, "This game has started. Resign it or offer a draw."};
  }
  commits_.tell(requester.connection, message::Cancelled{room.state.id()});
  actions_.end(room, Result::aborted, Reason::cancelled);
  return std::nullopt;
}

}  // namespace inarow
