#include "server/play/tournaments/tournament_games.hpp"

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
  record_result(*tournament, game.id(), game.origin().seats, ended.result, ended.reason);
}

void TournamentGames::forfeit_withdrawn(LiveTournament& tournament, PlayerNumber player) {
  std::vector<bool> gone;
  for (const Entrant& entrant : tournament.state.entrants()) gone.push_back(entrant.gone.has_value());
  forfeit_remaining(tournament, tournament.state.index_of(player).value(), gone);
}

void TournamentGames::forfeit_absent(LiveTournament& tournament) {
  std::vector<bool> absent;
  for (const Entrant& entrant : tournament.state.entrants()) {
    absent.push_back(tournament.state_of(entrant) != EntrantState::ready);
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
  for (EntrantIndex opponent = 0; opponent < forfeits.size(); ++opponent) {
    while (round_robin::games_left(state, loser, opponent) > 0) {
      event::Created created = round_robin::next_game(state, loser, opponent);
      created.opening.clear();
      created.opening_index.reset();
      const auto seats = created.seats;
      const Side winner = seats.x == state.entrants()[opponent].player ? Side::x : Side::o;
      // A game that both sides forfeit scores for neither.
      const Result result = forfeits[opponent] ? Result::aborted : victory_of(winner);
      const GameId game = room_actions_.forfeit(std::move(created), result);
      record_result(tournament, game, seats, result, Reason::abandoned);
    }
  }
}

void TournamentGames::record_result(LiveTournament& tournament, GameId game,
                                    BySide<std::optional<PlayerNumber>> seats, Result result, Reason reason) {
  event::Played played{.game = game, .result = result, .reason = reason};
  for (const Side side : sides) played.players[side] = tournament.entrants.at(seats[side].value()).player->id;
  tournaments_.record(tournament, played);
  tournaments_.mark_changed(tournament);
}

}  // namespace inarow
