// A tournament's games: starting them, forfeiting them, and recording their results.
#pragma once

#include <vector>

#include "server/play/rooms/room_actions.hpp"
#include "server/play/tournaments/tournaments.hpp"

namespace inarow {

class TournamentGames {
 public:
  TournamentGames(RoomActions& room_actions, Tournaments& tournaments)
      : room_actions_(room_actions), tournaments_(tournaments) {}

  // Starts a game for each pair of ready entrants that the format picks.
  void start_games(LiveTournament& tournament);

  // Both do nothing for a game that is not a tournament's.
  void note_under_way(const RoomState& game);
  void note_ended(const RoomState& game);

  void forfeit_withdrawn(LiveTournament& tournament, PlayerNumber player);
  // Everyone who is not ready forfeits all their remaining games.
  void forfeit_absent(LiveTournament& tournament);

 private:
  LiveTournament* tournament_of(const RoomState& game);
  // `forfeits` says of each entrant whether they forfeit too.
  void forfeit_remaining(LiveTournament& tournament, EntrantIndex loser, const std::vector<bool>& forfeits);
  void record_result(LiveTournament& tournament, GameId game, BySide<std::optional<PlayerNumber>> seats,
                     Result result, Reason reason);

  RoomActions& room_actions_;
  Tournaments& tournaments_;
};

}  // namespace inarow
