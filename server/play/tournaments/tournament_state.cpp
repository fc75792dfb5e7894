#include "server/play/tournaments/tournament_state.hpp"

#include <algorithm>

namespace inarow {

TournamentState TournamentState::replay(const TournamentLog& log) {
  TournamentState state(std::get<event::Announced>(log.at(0)));
  for (const TournamentEvent& event : log) state.apply(event);
  return state;
}

void TournamentState::apply(const TournamentEvent& event) {
  ++event_count_;
  std::visit([this](const auto& happening) { on(happening); }, event);
}

void TournamentState::on(const event::Entered& entered) { entrants_.push_back({entered.player}); }

// Before the start an entrant leaves no trace; after it, their row stays.
void TournamentState::on(const event::Withdrew& withdrew) {
  const auto entrant = std::ranges::find(entrants_, withdrew.player, &Entrant::player);
  if (withdrew.removed) removed_.push_back(withdrew.player);
  if (status_ == TournamentStatus::open) {
    entrants_.erase(entrant);
  } else {
    entrant->gone = withdrew.removed ? EntrantState::removed : EntrantState::left;
  }
}

void TournamentState::on(const event::StatusChanged& changed) {
  status_ = changed.status;
  paused_by_ = changed.paused_by;
  status_unix_ms_ = changed.unix_ms;
  meetings_.resize(entrants_.size() * entrants_.size());
}

void TournamentState::on(const event::Played& played) {
  count({played.players.x.number, played.players.o.number}, played.result, 1);
}

// The standings don't depend on who had which side.
void TournamentState::on(const event::Forfeited& forfeited) {
  for (const event::Forfeited::Run& run : forfeited.runs) {
    count({forfeited.player, run.opponent}, run.opponent_wins ? Result::o : Result::aborted, run.games);
  }
}

void TournamentState::count(BySide<PlayerNumber> players, Result result, int games) {
  const BySide<EntrantIndex> indexes{index_of(players.x).value_or(0), index_of(players.o).value_or(0)};
  games_played_ += games;
  for (const Side side : sides) {
    Meetings& against = meetings_.at(indexes[side] * entrants_.size() + indexes[other(side)]);
    against.played += games;
    against.half_points += games * half_points(result, side);
    Entrant& entrant = entrants_[indexes[side]];
    if (result == victory_of(side)) entrant.wins += games;
    if (result == Result::draw) entrant.draws += games;
    if (result == victory_of(other(side))) entrant.losses += games;
  }
}

std::optional<EntrantIndex> TournamentState::index_of(PlayerNumber player) const {
  const auto found = std::ranges::find(entrants_, player, &Entrant::player);
  if (found == entrants_.end()) return std::nullopt;
  return found - entrants_.begin();
}

bool TournamentState::is_in(PlayerNumber player) const {
  const auto index = index_of(player);
  return index && !entrants_[*index].gone;
}

bool TournamentState::was_removed(PlayerNumber player) const {
  return std::ranges::count(removed_, player) > 0;
}

Meetings TournamentState::meetings(EntrantIndex entrant, EntrantIndex opponent) const {
  return meetings_.empty() ? Meetings{} : meetings_[entrant * entrants_.size() + opponent];
}

}  // namespace inarow
