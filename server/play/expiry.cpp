#include "server/play/expiry.hpp"

#include <algorithm>

#include "server/play/tournaments/format.hpp"

namespace inarow {
namespace {

constexpr Duration longest_wait_after_start = std::chrono::days(1);
constexpr Millis shortest_sweep_period(20);
// A host who paused, or has not started the next round, may well mean to go on next week.
constexpr int host_pause_factor = 4;

Duration sweep_period(const Policy& policy) {
  constexpr int sweeps_per_timeout = 8;
  const Duration period =
      std::min({policy.idle_timeout, policy.tournament_expiry, policy.keep_games.value_or(Duration::max())}) /
      sweeps_per_timeout;
  return std::clamp<Duration>(period, shortest_sweep_period, std::chrono::minutes(1));
}

Duration longest_timeout(const Policy& policy) {
  return std::max({policy.idle_timeout, host_pause_factor * policy.tournament_expiry,
                   policy.keep_games.value_or(Duration::zero())});
}

}  // namespace

Expiry::Expiry(const Moment& now, const Policy& policy, CommitQueue& commits, Timers& timers, Rooms& rooms,
               RoomActions& room_actions, Tournaments& tournaments, TournamentActions& tournament_actions)
    : now_(now),
      policy_(policy),
      commits_(commits),
      rooms_(rooms),
      room_actions_(room_actions),
      tournaments_(tournaments),
      tournament_actions_(tournament_actions),
      alarm_(timers, notice::ExpiryAlarm{}),
      calendar_(now, longest_timeout(policy), sweep_period(policy)),
      started_at_(now.instant) {}

void Expiry::sweep() {
  finish_idle_tournaments();
  if (const auto cutoff = cutoff_unix_ms(policy_.idle_timeout)) {
    commits_.batch().wanted.idle_before_unix_ms = cutoff;
    commits_.after_commit(notice::IdleGamesLoaded{*cutoff});
  }
  if (policy_.keep_games) delete_what_is_old(*policy_.keep_games);
  alarm_.ring_by(now_.instant + sweep_period(policy_));
}

void Expiry::sweep_again_soon() { alarm_.ring_by(now_.instant + shortest_sweep_period); }

void Expiry::abort_idle_games(std::int64_t before_unix_ms) {
  for (LiveRoom& room : rooms_.all()) {
    const RoomState& state = room.state;
    if (!state.ended() && !state.is_supervised() && state.active_unix_ms() < before_unix_ms) {
      room_actions_.end(room, Result::aborted, Reason::abandoned, Detail::idle);
    }
  }
}

void Expiry::finish_idle_tournaments() {
  const auto usual_cutoff = cutoff_unix_ms(policy_.tournament_expiry);
  const auto host_pause_cutoff = cutoff_unix_ms(host_pause_factor * policy_.tournament_expiry);
  for (LiveTournament& tournament : tournaments_.all()) {
    const TournamentState& state = tournament.state;
    const bool waits_for_host = state.paused_by() == PausedBy::host || awaits_next_round(state);
    const bool waits = waits_for_host || state.status() == TournamentStatus::open ||
                       state.status() == TournamentStatus::paused;
    const auto cutoff = waits_for_host ? host_pause_cutoff : usual_cutoff;
    if (waits && cutoff && state.active_unix_ms() < *cutoff && tournament.live_games().empty()) {
      tournament_actions_.finish(tournament);
    }
  }
}

// This does not wait after a start, or a server that is on for an hour a day would never delete anything.
void Expiry::delete_what_is_old(Duration kept_for) {
  const std::int64_t cutoff = calendar_.earliest_unix_ms(now_.instant - kept_for);
  commits_.batch().retention = {cutoff, now_.unix_ms};
  for (LiveTournament& tournament : tournaments_.all()) {
    if (tournament.state.is_finished() && tournament.state.active_unix_ms() < cutoff)
      tournaments_.evict_soon(tournament, now_.instant);
  }
}

// Nothing says how long the server was down before it started, so people first get time to return.
std::optional<std::int64_t> Expiry::cutoff_unix_ms(Duration timeout) const {
  if (now_.instant - started_at_ < std::min(timeout, longest_wait_after_start)) return std::nullopt;
  return calendar_.earliest_unix_ms(now_.instant - timeout);
}

}  // namespace inarow
