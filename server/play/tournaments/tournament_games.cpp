#include "server/play/tournaments/tournament_games.hpp"

#include "server/play/tournaments/forfeits.hpp"
#include "server/play/tournaments/round_robin.hpp"

namespace inarow {

void TournamentGames::start_games(LiveTournament& tournament) {
  const TournamentState& state = tournament.state;
  std::vector<EntrantIndex> ready;
  for (EntrantIndex index = 0; index < state.entrants().size(); ++index) {
    if (tournament.state_of(state.entrants()[index]) == EntrantState::ready) ready.push_back(index);
  }
  for (const auto& [first, second] : round_robin::pair_up(state, std::move(ready))) {
    note_under_way(room_actions_.open(round_robin::next_game(state, first, second)).state);
  }
}

void TournamentGames::note_under_way(const RoomState& game) {
  LiveTournament* tournament = tournament_of(game);
  if (tournament == nullptr) return;
  for (const Side side : sides) tournament->entrants.at(game.seat(side).value()).game = game.id();
  tournaments_.mark_changed(*tournament);
}

void TournamentGames::note_ended(const RoomState& game) {
  LiveTournament* tournament = tournament_of(game);
  if (tournament == nullptr) return;
  const event::Ended& ended = game.ended().value();
  for (const Side side : sides) {
    LiveEntrant& entrant = tournament->entrants.at(game.seat(side).value());
    const bool abandoned = ended.reason == Reason::abandoned && ended.result == victory_of(other(side));
    entrant.game.reset();
    entrant.abandoned_in_a_row = abandoned ? entrant.abandoned_in_a_row + 1 : 0;
  }
  tournaments_.mark_changed(*tournament);
  // An aborted game is played again.
  if (ended.result == Result::aborted) return;
  event::Played played{
      .game = game.id(), .result = ended.result, .reason = ended.reason, .detail = ended.detail};
  for (const Side side : sides)
    played.players[side] = tournament->entrants.at(game.seat(side).value()).player->id;
  tournaments_.record(*tournament, played);
}

void TournamentGames::forfeit_withdrawn(LiveTournament& tournament, PlayerNumber player) {
  std::vector<bool> gone;
  for (const Entrant& entrant : tournament.state.entrants()) gone.push_back(entrant.gone.has_value());
  forfeit_remaining(tournament, tournament.state.index_of(player).value(), gone);
}

void TournamentGames::forfeit_absent(LiveTournament& tournament) {
  std::vector<bool> absent;
  for (const Entrant& entrant : tournament.state.entrants()) {
    const EntrantState state = tournament.state_of(entrant);
    // They came when they could, and it was the server that gave them another game.
    const bool is_spared = state == EntrantState::playing && tournament.entrants.at(entrant.player).was_free;
    absent.push_back(state != EntrantState::ready && !is_spared);
  }
  for (EntrantIndex index = 0; index < absent.size(); ++index) {
    if (absent[index]) forfeit_remaining(tournament, index, absent);
  }
}

LiveTournament* TournamentGames::tournament_of(const RoomState& game) {
  const auto& id = game.origin().tournament;
  return id ? tournaments_.find(*id) : nullptr;
}

void TournamentGames::forfeit_remaining(LiveTournament& tournament, EntrantIndex loser,
                                        const std::vector<bool>& forfeits) {
  const TournamentState& state = tournament.state;
  event::Forfeited forfeited{.player = state.entrants()[loser].player, .unix_ms = now_.unix_ms};
  for (EntrantIndex opponent = 0; opponent < forfeits.size(); ++opponent) {
    const int games = round_robin::games_left(state, loser, opponent);
    if (games == 0) continue;
    forfeited.runs.push_back({.opponent = state.entrants()[opponent].player,
                              .games = games,
                              .first_side = round_robin::next_side(state, loser, opponent),
                              .opponent_wins = !forfeits[opponent]});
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
