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
  meetings_.resize(entrants_.size() * entrants_.size());
}

void TournamentState::on(const event::Played& played) {
  const BySide<EntrantIndex> indexes{index_of(played.players.x.number).value_or(0),
                                     index_of(played.players.o.number).value_or(0)};
  ++games_played_;
  for (const Side side : sides) {
    Meetings& against = meetings_.at(indexes[side] * entrants_.size() + indexes[other(side)]);
    ++against.played;
    against.half_points += half_points(played.result, side);
    Entrant& entrant = entrants_[indexes[side]];
    if (played.result == victory_of(side)) ++entrant.wins;
    if (played.result == Result::draw) ++entrant.draws;
    if (played.result == victory_of(other(side))) ++entrant.losses;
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
