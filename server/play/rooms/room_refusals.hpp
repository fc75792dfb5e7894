// The refusals that many requests about a game have in common.
#pragma once

#include "protocol/illegal_moves.hpp"
#include "server/play/rooms/room_state.hpp"

namespace inarow {

inline Refusal not_a_player() {
  return {ErrorCode::not_a_player, "You have no seat in this game. You can only watch it."};
}

inline Refused check_playing(const RoomState& state) {
  switch (state.status()) {
    case Status::waiting:
      return Refusal{ErrorCode::not_started, "Nobody has joined yet. Wait for the game to start."};
    case Status::over: return game_over();
    case Status::playing: break;
  }
  return std::nullopt;
}

}  // namespace inarow
