#include "server/play/tournaments/tournament_actions.hpp"

namespace inarow {

LiveTournament& TournamentActions::open(const Player& host, const request::CreateTournament& create) {
  return tournaments_.create({.id = tournaments_.next_id(),
                              .name = create.name,
                              .host = host.number(),
                              .settings = create.settings,
                              .games_per_pair = create.games_per_pair,
                              .openings = create.openings,
                              .unix_ms = now_.unix_ms});
}

void TournamentActions::enter(LiveTournament& tournament, const PlayerRef& player) {
  record(tournament, event::Entered{player->number()});
  Tournaments::add_entrant(tournament, player);
}

void TournamentActions::withdraw(LiveTournament& tournament, PlayerNumber player, bool removed) {
  record(tournament, event::Withdrew{player, removed});
  const LiveEntrant entrant = tournament.entrants.at(player);

  if (tournament.state.status() == TournamentStatus::open) {
    Tournaments::drop_entrant(tournament, player);
    // No later broadcast reaches them, so they hear of their removal now.
    if (removed && !tournament.involves(player)) broadcaster_.tell(tournament, entrant.player->connections);
    return;
  }
  if (entrant.game) {
    LiveRoom& room = rooms_.at(entrant.game->number);
    room_actions_.end(room, room.state.seat(Side::x) == player ? Result::o : Result::x, Reason::abandoned,
                      removed ? Detail::removed : Detail::left);
  }
  // Behind that game's notice, so that it is counted before the games that are left.
  notices_.post(notice::EntrantWithdrew{tournament.number(), player});
}

void TournamentActions::run(LiveTournament& tournament) {
  record(tournament, event::StatusChanged{.status = TournamentStatus::running, .unix_ms = now_.unix_ms});
}

void TournamentActions::pause(LiveTournament& tournament, PausedBy cause) {
  record(tournament, event::StatusChanged{TournamentStatus::paused, cause, now_.unix_ms});
}

void TournamentActions::finish(LiveTournament& tournament) {
  for (const GameId game : tournament.live_games()) {
    room_actions_.end(rooms_.at(game.number), Result::aborted, Reason::cancelled, Detail::tournament_ended);
  }
  record(tournament, event::StatusChanged{.status = TournamentStatus::finished, .unix_ms = now_.unix_ms});
  Tournaments::free_players(tournament);
  broadcaster_.finished(tournament);
}

void TournamentActions::record(LiveTournament& tournament, TournamentEvent event) {
  tournaments_.record(tournament, std::move(event));
  tournaments_.mark_changed(tournament);
}

}  // namespace inarow
