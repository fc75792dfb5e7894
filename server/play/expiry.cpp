#include "server/play/expiry.hpp"

#include <algorithm>

namespace inarow {
namespace {

constexpr Duration longest_wait_after_downtime = std::chrono::days(1);

Duration sweep_period(const Policy& policy) {
  constexpr int sweeps_per_timeout = 8;
  const Duration period = std::min(policy.idle_timeout, policy.tournament_expiry) / sweeps_per_timeout;
  return std::clamp<Duration>(period, Millis(20), std::chrono::minutes(1));
}

}  // namespace

void Expiry::sweep() {
  if (const auto cutoff = cutoff_unix_ms(policy_.tournament_expiry)) finish_unstarted_tournaments(*cutoff);
  if (const auto cutoff = cutoff_unix_ms(policy_.idle_timeout)) {
    commits_.batch().wanted.idle_before_unix_ms = cutoff;
    commits_.after_commit(notice::IdleGamesLoaded{*cutoff});
  }
  alarm_.ring_by(now_.instant + sweep_period(policy_));
}

void Expiry::abort_idle_games(std::int64_t before_unix_ms) {
  for (LiveRoom& room : rooms_.all()) {
    const RoomState& state = room.state;
    if (!state.ended() && !state.is_supervised() && state.active_unix_ms() < before_unix_ms) {
      room_actions_.end(room, Result::aborted, Reason::abandoned);
    }
  }
}

void Expiry::finish_unstarted_tournaments(std::int64_t before_unix_ms) {
  for (LiveTournament& tournament : tournaments_.all()) {
    const TournamentState& state = tournament.state;
    if (state.status() == TournamentStatus::open && state.origin().unix_ms < before_unix_ms) {
      tournament_actions_.finish(tournament);
    }
  }
}

std::optional<std::int64_t> Expiry::cutoff_unix_ms(Duration timeout) const {
  if (now_.instant - up_since_ < std::min(timeout, longest_wait_after_downtime)) return std::nullopt;
  return now_.unix_ms - whole_ms(timeout);
}

}  // namespace inarow
