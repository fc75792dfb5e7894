// Judges a `move` or `choose` request, once, for both the rate limit and the room.
#pragma once

#include <variant>

#include "protocol/request.hpp"
#include "server/play/rooms/room_state.hpp"

namespace inarow {

struct LegalMove {
  Cell cell;
};

struct LegalChoice {
  Choice choice = Choice::x;
};

// The player has already made this very move, and missed the answer.
struct RepeatedMove {
  int ply = 0;
};

using MoveVerdict = std::variant<LegalMove, LegalChoice, RepeatedMove, Refusal>;

// Both refuse in the order that the protocol lists its errors.
MoveVerdict judge_move(const RoomState& state, PlayerNumber player, const request::Move& move);
MoveVerdict judge_choice(const RoomState& state, PlayerNumber player, Choice choice);

}  // namespace inarow
