#include "server/play/tournaments/scheduler.hpp"

#include <algorithm>

#include "server/play/tournaments/format.hpp"

namespace inarow {
namespace {

bool most_are_offline(const LiveTournament& tournament) {
  int expected = 0;
  int offline = 0;
  for (EntrantIndex index = 0; index < tournament.entrants.size(); ++index) {
    const Entrant& entrant = tournament.state.entrants()[index];
    if (entrant.gone || entrant.has_forfeited) continue;
    ++expected;
    if (tournament.state_of(index) == EntrantState::offline) ++offline;
  }
  return 2 * offline > expected;
}

bool is_stuck(const LiveTournament& tournament) {
  const auto is_playing = [](const LiveEntrant& entrant) { return !entrant.games.empty(); };
  return tournament.state.status() == TournamentStatus::running && !all_due_are_played(tournament.state) &&
         std::ranges::none_of(tournament.entrants, is_playing);
}

}  // namespace

void Scheduler::update(LiveTournament& tournament) {
  const TournamentState& state = tournament.state;
  const auto is_running = [&] { return state.status() == TournamentStatus::running; };
  if (!state.is_under_way()) return;

  forfeiter_.forfeit_withdrawn(tournament);
  // Only once all are back: with a class trickling in the next day, latecomers would forfeit.
  if (state.paused_by() == PausedBy::offline && tournament.awaited().empty()) actions_.resume(tournament);

  if (all_due_are_played(state)) {
    stop_waiting(tournament);
    if (state.rounds_left() == 0) return actions_.finish(tournament);
    if (is_running() && state.origin().auto_rounds) actions_.begin_round(tournament);
  }
  if (is_running()) games_.start_games(tournament);

  if (is_stuck(tournament)) {
    wait_for_absent(tournament);
  } else {
    stop_waiting(tournament);
  }
}

void Scheduler::wait_for_absent(LiveTournament& tournament) {
  if (!tournament.wait_ends) {
    tournament.wait_ends = now_.instant + grace_;
    for (LiveEntrant& entrant : tournament.entrants) entrant.was_free = false;
    tournaments_.mark_changed(tournament);
  }
  if (now_.instant < *tournament.wait_ends) return tournament.alarm.ring_by(*tournament.wait_ends);
  if (most_are_offline(tournament)) return actions_.pause(tournament, PausedBy::offline);

  std::vector<EntrantIndex> absent = tournament.awaited();
  // These came when they could, and it was the server that gave them another game. Another wait begins.
  std::erase_if(absent, [&](EntrantIndex index) {
    return tournament.state_of(index) == EntrantState::playing && tournament.entrants[index].was_free;
  });
  forfeiter_.forfeit(tournament, absent);
  stop_waiting(tournament);
}

void Scheduler::stop_waiting(LiveTournament& tournament) {
  if (std::exchange(tournament.wait_ends, std::nullopt)) tournaments_.mark_changed(tournament);
}

void Scheduler::restart_waits() {
  for (LiveTournament& tournament : tournaments_.all()) {
    stop_waiting(tournament);
    tournaments_.touch(tournament);
  }
}

}  // namespace inarow
