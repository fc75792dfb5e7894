#include "server/play/sessions/request_limits.hpp"

#include <fmt/core.h>

namespace inarow {
namespace {

constexpr Rate tolerated_refusals{10, 200};

}  // namespace

Refused RequestLimits::charge(Session& session) {
  if (!policy_.rate_limits) return std::nullopt;
  const auto retry_ms = session.requests.take(policy_.requests, now_.real());
  if (!retry_ms) return std::nullopt;
  if (session.refusals_for_rate.take(tolerated_refusals, now_.real())) {
    session.expelled = true;
    commits_.after_commit(notice::Expel{session.connection});
  }
  return Refusal{.code = ErrorCode::rate_limited,
                 .message = fmt::format("A connection may send {} requests a second. Wait, then ask again.",
                                        policy_.requests.per_second),
                 .retry_ms = retry_ms};
}

void RequestLimits::refund_finished_game(const LiveRoom& room) {
  const Reason reason = room.state.ended().value().reason;
  const bool played_out = reason == Reason::line || reason == Reason::full;
  for (const Side side : sides) {
    const PlayerRef& player = room.players[side];
    if (!player || player->connections.empty()) continue;
    for (const ConnectionId connection : player->connections) {
      sessions_.at(connection).requests.refund(policy_.requests);
    }
    // Otherwise starting and resigning games would be free.
    if (played_out) room_limits_.refund_game(sessions_.at(player->connections.front()).address);
  }
}

}  // namespace inarow
