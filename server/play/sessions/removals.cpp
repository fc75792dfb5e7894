#include "server/play/sessions/removals.hpp"

namespace inarow {

void Removals::ban(const PlayerRef& player) {
  leave_everything(*player);
  players_.set_banned(player, true);
  expulsions_.expel(*player);
}

void Removals::erase(PlayerNumber number) {
  const PlayerRef player = players_.find(number);
  // These come from the games, which must end before the ratings go.
  const std::vector<ConnectionId> onlookers = profiles_.onlookers_of(*player, Profiles::Search::thorough);
  leave_everything(*player);
  cancel_unstarted_tournaments_of(*player);
  profiles_.erase(player, onlookers);
  expulsions_.expel(*player);
  commits_.after_commit(notice::PlayerErased{player->id});
}

// These two go through copies, since what ends leaves the player's lists.

void Removals::leave_everything(const Player& player) {
  standing_offers_.end_all_of(player);
  for (const GameNumber game : std::vector(player.games)) {
    LiveRoom& room = rooms_.at(game);
    if (room.state.status() == Status::waiting) {
      room_actions_.end(room, Result::aborted, Reason::cancelled);
    } else {
      room_actions_.end(room, victory_of(other(room.side_of(player).value())), Reason::resign);
    }
  }
  for (const TournamentNumber number : std::vector(player.tournaments)) {
    LiveTournament& tournament = tournaments_.at(number);
    if (tournament.state.is_in(player.number())) {
      tournament_actions_.withdraw(tournament, tournament.state.index_of(player.number()).value(), false);
    }
  }
}

// Nobody else could start them.
void Removals::cancel_unstarted_tournaments_of(const Player& host) {
  for (const TournamentNumber number : std::vector(host.tournaments)) {
    LiveTournament& tournament = tournaments_.at(number);
    if (tournament.host.get() == &host && tournament.state.status() == TournamentStatus::open) {
      tournament_actions_.finish(tournament);
    }
  }
}

}  // namespace inarow
