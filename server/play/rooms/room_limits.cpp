#include "server/play/rooms/room_limits.hpp"

#include <fmt/core.h>

namespace inarow {

Refused RoomLimits::check_free_seat(const Player& player) const {
  const std::size_t limit = policy_.max_games_per_player;
  if (player.games.size() < limit) return std::nullopt;
  return Refusal{ErrorCode::too_many,
                 fmt::format("A player may have {} unfinished games. Finish or cancel one first.", limit)};
}

Refused RoomLimits::admit_game(const Requester& requester) {
  if (auto refusal = check_free_seat(*requester.player)) return refusal;
  if (rooms_.size() >= policy_.max_rooms) {
    return Refusal{
        ErrorCode::too_many,
        fmt::format("The server is at its limit of {} rooms. Try again later.", policy_.max_rooms)};
  }
  if (const auto retry_ms = new_games_.take(requester.address, now_.real())) {
    return Refusal{.code = ErrorCode::rate_limited,
                   .message = "Your address is starting games too fast. Wait, then ask again.",
                   .retry_ms = retry_ms};
  }
  return std::nullopt;
}

}  // namespace inarow
