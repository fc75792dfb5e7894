#include "server/play/tournaments/tournaments.hpp"

#include <algorithm>

namespace inarow {
namespace {

// Loading one replays all its results, and everyone looks at the standings when it ends.
constexpr std::chrono::minutes finished_kept_for(5);
constexpr std::size_t max_finished_kept = 100;

void involve(Player& player, const LiveTournament& tournament) {
  if (tournament.state.is_finished() || std::ranges::count(player.tournaments, tournament.number()) > 0)
    return;
  player.tournaments.push_back(tournament.number());
}

void let_go(const PlayerRef& entrant, const LiveTournament& tournament) {
  if (entrant != tournament.host) std::erase(entrant->tournaments, tournament.number());
}

}  // namespace

void Tournaments::install(const TournamentLog& log) {
  if (find(std::get<event::Announced>(log.at(0)).id.number) == nullptr) {
    add_with_players(TournamentState::replay(log));
  }
}

LiveTournament& Tournaments::create(const event::Announced& announced) {
  LiveTournament& tournament = add_with_players(TournamentState(announced));
  record(tournament, announced);
  mark_changed(tournament);
  return tournament;
}

LiveTournament& Tournaments::add_with_players(TournamentState&& state) {
  const TournamentNumber number = state.id().number;
  LiveTournament& tournament = add(number, std::move(state), timers_);
  tournament.host = players_.find(tournament.state.origin().host);
  involve(*tournament.host, tournament);
  for (const Entrant& entrant : tournament.state.entrants()) {
    add_entrant(tournament, players_.find(entrant.player));
  }
  return tournament;
}

void Tournaments::evict_if_idle(LiveTournament& tournament, Instant now) {
  if (!may_evict(tournament) || !tournament.state.is_finished() || tournament.has_untold_changes) return;
  if (!tournament.kept_until) {
    tournament.kept_until = now + finished_kept_for;
    kept_.push_back(&tournament);
  }
  if (kept_.size() > max_finished_kept) {
    evict_soon(*kept_.front(), now);
    kept_.pop_front();
  }
  if (now < *tournament.kept_until) return tournament.alarm.ring_by(*tournament.kept_until);
  std::erase(kept_, &tournament);
  evict(tournament);
}

void Tournaments::evict_soon(LiveTournament& tournament, Instant now) {
  tournament.kept_until = now;
  touch(tournament);
}

void Tournaments::mark_changed(LiveTournament& tournament) {
  tournament.has_untold_changes = true;
  tournament.description.reset();
  touch(tournament);
}

void Tournaments::add_entrant(LiveTournament& tournament, const PlayerRef& player) {
  tournament.entrants.push_back({player});
  involve(*player, tournament);
}

void Tournaments::replace_entrant(LiveTournament& tournament, EntrantIndex index, const PlayerRef& player) {
  LiveEntrant& entrant = tournament.entrants[index];
  let_go(entrant.player, tournament);
  entrant = {player, std::move(entrant.games)};
  involve(*player, tournament);
}

void Tournaments::drop_entrant(LiveTournament& tournament, EntrantIndex index) {
  let_go(tournament.entrants[index].player, tournament);
  tournament.entrants.erase(tournament.entrants.begin() + static_cast<std::ptrdiff_t>(index));
}

void Tournaments::free_players(const LiveTournament& tournament) {
  std::erase(tournament.host->tournaments, tournament.number());
  for (const LiveEntrant& entrant : tournament.entrants) {
    std::erase(entrant.player->tournaments, tournament.number());
  }
}

}  // namespace inarow
