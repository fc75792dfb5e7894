#include "server/play/tournaments/forfeiter.hpp"

#include <algorithm>

#include "server/play/tournaments/forfeits.hpp"
#include "server/play/tournaments/format.hpp"

namespace inarow {

void Forfeiter::forfeit_withdrawn(LiveTournament& tournament) {
  const std::vector<Entrant>& entrants = tournament.state.entrants();
  std::vector<Share> shares(entrants.size(), Share::win);
  for (EntrantIndex index = 0; index < entrants.size(); ++index) {
    if (entrants[index].gone) shares[index] = Share::nothing;
    if (tournament.is_absent(index)) shares[index] = Share::not_yet;
  }
  for (EntrantIndex index = 0; index < entrants.size(); ++index) {
    if (entrants[index].gone) forfeit_one(tournament, index, shares);
  }
}

void Forfeiter::forfeit(LiveTournament& tournament, const std::vector<EntrantIndex>& absent) {
  const std::vector<Entrant>& entrants = tournament.state.entrants();
  std::vector<Share> shares(entrants.size(), Share::win);
  for (EntrantIndex index = 0; index < entrants.size(); ++index) {
    if (entrants[index].gone || std::ranges::count(absent, index) > 0) shares[index] = Share::nothing;
  }
  for (const EntrantIndex index : absent) forfeit_one(tournament, index, shares);
}

void Forfeiter::forfeit_one(LiveTournament& tournament, EntrantIndex loser,
                            const std::vector<Share>& shares) {
  const TournamentState& state = tournament.state;
  event::Forfeited forfeited{
      .player = state.entrants()[loser].player, .unix_ms = now_.unix_ms, .round = state.round_if_any()};
  for (EntrantIndex opponent = 0; opponent < shares.size(); ++opponent) {
    const int games = games_left(state, loser, opponent);
    if (games == 0 || shares[opponent] == Share::not_yet) continue;
    const Meeting meeting = format_of(state).meeting(state, loser, opponent).value();
    forfeited.runs.push_back(
        {.opponent = state.entrants()[opponent].player,
         .games = games,
         .first_side = meeting.side_of(loser, state.scoreboard().games_between(loser, opponent)),
         .opponent_wins = shares[opponent] == Share::win});
  }
  const int games = count_games(forfeited);
  if (games == 0) return;
  forfeited.first_game = rooms_.next_id(games);
  for (int index = 0; index < games; ++index) {
    const ForfeitedGame game = forfeited_game(forfeited, index);
    monitor_.game_ended(game.id, game.result, Reason::abandoned);
  }
  tournaments_.record(tournament, std::move(forfeited));
  tournaments_.mark_changed(tournament);
}

}  // namespace inarow
