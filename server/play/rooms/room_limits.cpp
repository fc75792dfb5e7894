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

Refused RoomLimits::check_standing_offer(const Player& player) const {
  std::size_t made = 0;
  for (const GameNumber game : player.offers) {
    if (rooms_.at(game).state.standing_offer().value().by == player.number()) ++made;
  }
  if (made < policy_.max_standing_offers) return std::nullopt;
  return Refusal{ErrorCode::too_many,
                 fmt::format("A player may have {} challenges and rematch offers open. Withdraw one first.",
                             policy_.max_standing_offers)};
}

Refused RoomLimits::check_challenge(const Player& challenger, const Player& invited) const {
  constexpr std::size_t max_from_one_player = 3;
  std::size_t waiting = 0;
  std::size_t from_challenger = 0;
  for (const GameNumber game : invited.offers) {
    const StandingOffer offer = rooms_.at(game).state.standing_offer().value();
    if (offer.what != Proposal::challenge || offer.to != invited.number()) continue;
    ++waiting;
    if (offer.by == challenger.number()) ++from_challenger;
  }
  if (from_challenger >= max_from_one_player) {
    return Refusal{
        ErrorCode::too_many,
        fmt::format("You have {} challenges open to this player. Withdraw one first.", from_challenger)};
  }
  if (waiting >= policy_.max_standing_offers) {
    return Refusal{ErrorCode::too_many,
                   fmt::format("This player has {} challenges waiting. Try again later.", waiting)};
  }
  return check_standing_offer(challenger);
}

}  // namespace inarow
