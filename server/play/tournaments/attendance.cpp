#include "server/play/tournaments/attendance.hpp"

#include "protocol/json/checked_fields.hpp"

namespace inarow {

template <class Visit>
void Attendance::for_each_entry(const Player& player, Visit visit) {
  for (const TournamentNumber number : player.tournaments) {
    LiveTournament& tournament = tournaments_.at(number);
    if (const auto index = tournament.state.index_of(player.number()))
      visit(tournament, tournament.entrants[*index]);
  }
}

void Attendance::greet(const Requester& requester) {
  const Player& player = *requester.player;
  for_each_entry(player, [&](LiveTournament& tournament, LiveEntrant& entrant) {
    // A stalled bot that connects again has probably been mended.
    const bool had_abandoned = std::exchange(entrant.abandoned_in_a_row, 0) > 0;
    if (had_abandoned || player.connections.size() == 1) tournaments_.mark_changed(tournament);
  });
  for (const TournamentNumber number : player.tournaments) {
    broadcaster_.tell(tournaments_.at(number), {&requester.connection, 1});
  }
}

void Attendance::player_changed(const Player& player) {
  for (const TournamentNumber number : player.tournaments) tournaments_.mark_changed(tournaments_.at(number));
}

void Attendance::player_refused(const Player& player, const Refusal& refusal) {
  // Any sound bot's move may cross its opponent's resignation.
  if (player.tournaments.empty() || refusal.code == ErrorCode::game_over) return;
  const std::string message = message_for_others(refusal);
  for_each_entry(player, [&](LiveTournament& tournament, LiveEntrant& entrant) {
    entrant.has_erred_since_game_began = true;
    if (entrant.last_error && entrant.last_error->message == message) return;
    entrant.last_error = {refusal.code, message};
    tournaments_.mark_changed(tournament);
  });
}

void Attendance::game_started(const LiveRoom& room) {
  for (const Side side : sides) {
    for_each_entry(*room.players[side], [&](LiveTournament& tournament, const LiveEntrant& entrant) {
      if (entrant.is_busy()) tournaments_.mark_changed(tournament);
    });
  }
}

void Attendance::game_ended(const LiveRoom& room) {
  if (!room.players.x || !room.players.o) return;
  for (const Side side : sides) {
    for_each_entry(*room.players[side], [&](LiveTournament& tournament, LiveEntrant& entrant) {
      if (!entrant.games.empty() || entrant.is_busy()) return;
      if (room.state.origin().tournament) entrant.was_free = true;
      tournaments_.mark_changed(tournament);
    });
  }
}

}  // namespace inarow
