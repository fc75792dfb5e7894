#include "server/play/tournaments/scheduler.hpp"

#include <algorithm>

#include "server/play/tournaments/round_robin.hpp"

namespace inarow {
namespace {

auto count_offline(const LiveTournament& tournament) {
  return std::ranges::count_if(tournament.state.entrants(), [&](const Entrant& entrant) {
    return tournament.state_of(entrant) == EntrantState::offline;
  });
}

bool most_are_offline(const LiveTournament& tournament) {
  const auto still_in = std::ranges::count_if(tournament.state.entrants(),
                                              [](const Entrant& entrant) { return !entrant.gone; });
  return 2 * count_offline(tournament) > still_in;
}

bool is_stuck(const LiveTournament& tournament) {
  const auto is_playing = [](const auto& entry) { return entry.second.game.has_value(); };
  return tournament.state.status() == TournamentStatus::running &&
         !round_robin::all_played(tournament.state) && std::ranges::none_of(tournament.entrants, is_playing);
}

}  // namespace

void Scheduler::update(LiveTournament& tournament) {
  using enum TournamentStatus;
  const TournamentState& state = tournament.state;

  // Only once all are back: with a class trickling in the next day, latecomers would forfeit.
  if (state.paused_by() == PausedBy::offline && count_offline(tournament) == 0) actions_.run(tournament);
  if (state.status() == running) games_.start_games(tournament);

  if (is_stuck(tournament)) {
    wait_for_absent(tournament);
  } else {
    tournament.stuck_since.reset();
  }

  const bool under_way = state.status() == running || state.status() == paused;
  if (under_way && round_robin::all_played(state)) actions_.finish(tournament);
}

void Scheduler::wait_for_absent(LiveTournament& tournament) {
  if (!tournament.stuck_since) {
    tournament.stuck_since = now_.instant;
    for (auto& [player, entrant] : tournament.entrants) entrant.was_free = false;
  }
  const Instant wait_ends = *tournament.stuck_since + grace_;
  if (now_.instant < wait_ends) return tournament.alarm.ring_by(wait_ends);

  tournament.stuck_since.reset();
  if (most_are_offline(tournament)) {
    actions_.pause(tournament, PausedBy::offline);
  } else {
    games_.forfeit_absent(tournament);
    // If it spared anyone, another wait begins.
    tournaments_.touch(tournament);
  }
}

void Scheduler::restart_waits() {
  for (LiveTournament& tournament : tournaments_.all()) {
    tournament.stuck_since.reset();
    tournaments_.touch(tournament);
  }
}

}  // namespace inarow
