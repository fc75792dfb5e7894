#include "server/play/tournaments/attendance.hpp"

namespace inarow {

void Attendance::greet(const Requester& requester) {
  for (const TournamentNumber number : requester.player->tournaments) {
    LiveTournament& tournament = tournaments_.at(number);
    const auto entrant = tournament.entrants.find(requester.player->number());
    if (entrant != tournament.entrants.end()) {
      // A stalled bot that connects again has probably been mended.
      entrant->second.abandoned_in_a_row = 0;
      tournaments_.mark_changed(tournament);
    }
    broadcaster_.tell(tournament, {&requester.connection, 1});
  }
}

void Attendance::player_changed(const Player& player) {
  for (const TournamentNumber number : player.tournaments) tournaments_.mark_changed(tournaments_.at(number));
}

void Attendance::player_refused(const Player& player, const Refusal& refusal) {
  for (const TournamentNumber number : player.tournaments) {
    LiveTournament& tournament = tournaments_.at(number);
    const auto entrant = tournament.entrants.find(player.number());
    if (entrant == tournament.entrants.end()) continue;
    entrant->second.last_error = {refusal.code, refusal.message};
    tournaments_.mark_changed(tournament);
  }
}

}  // namespace inarow
