// A tournament's games: starting them, forfeiting them, and recording their results.
#pragma once

#include <vector>

#include "server/play/rooms/room_actions.hpp"
#include "server/play/tournaments/tournaments.hpp"

namespace inarow {

class TournamentGames {
 public:
  TournamentGames(const Moment& now, Monitor& monitor, Rooms& rooms, RoomActions& room_actions,
                  Tournaments& tournaments)
      : now_(now), monitor_(monitor), rooms_(rooms), room_actions_(room_actions), tournaments_(tournaments) {}

  // Starts a game for each pair of ready entrants that the format picks.
  void start_games(LiveTournament& tournament);

  // Both do nothing for a game that is not a tournament's.
  void note_under_way(const RoomState& game);
  void note_ended(const RoomState& game);

  void forfeit_withdrawn(LiveTournament& tournament, PlayerNumber player);
  // Everyone who is not ready forfeits all their remaining games, unless other tournaments keep them busy.
  void forfeit_absent(LiveTournament& tournament);

 private:
  LiveTournament* tournament_of(const RoomState& game);
  // `forfeits` says of each entrant whether they forfeit too.
  void forfeit_remaining(LiveTournament& tournament, EntrantIndex loser, const std::vector<bool>& forfeits);

  const Moment& now_;
  Monitor& monitor_;
  Rooms& rooms_;
  RoomActions& room_actions_;
  Tournaments& tournaments_;
};

}  // namespace inarow
