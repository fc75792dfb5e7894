#include "server/play/tournaments/tournament_limits.hpp"

#include <fmt/core.h>

namespace inarow {

Refused TournamentLimits::admit_tournament(const Requester& requester) {
  std::size_t unfinished = 0;
  std::size_t hosted = 0;
  for (const LiveTournament& tournament : tournaments_.all()) {
    if (tournament.state.is_finished()) continue;
    ++unfinished;
    if (tournament.host == requester.player) ++hosted;
  }
  if (hosted >= policy_.max_tournaments_per_player) {
    return Refusal{ErrorCode::too_many,
                   fmt::format("A player may host {} unfinished tournaments. Finish or cancel one first.",
                               policy_.max_tournaments_per_player)};
  }
  if (unfinished >= policy_.max_tournaments) {
    return Refusal{ErrorCode::too_many,
                   fmt::format("The server is at its limit of {} unfinished tournaments. Try again later.",
                               policy_.max_tournaments)};
  }
  if (const auto retry_ms = new_tournaments_.take(requester.address, now_.real())) {
    return Refusal{.code = ErrorCode::rate_limited,
                   .message = "Your address is making tournaments too fast. Wait, then ask again.",
                   .retry_ms = retry_ms};
  }
  return std::nullopt;
}

}  // namespace inarow
