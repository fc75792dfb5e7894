// A tournament's games: starting those that are due, and recording their results.
#pragma once

#include "server/play/policy.hpp"
#include "server/play/rooms/room_actions.hpp"
#include "server/play/tournaments/tournaments.hpp"

namespace inarow {

class TournamentGames {
 public:
  TournamentGames(const Moment& now, const Policy& policy, RoomActions& room_actions,
                  Tournaments& tournaments)
      : now_(now), policy_(policy), room_actions_(room_actions), tournaments_(tournaments) {}

  // Starts games that the format has due between free entrants, as many as the policy allows.
  void start_games(LiveTournament& tournament);

  // Both do nothing for a game that is not a tournament's.
  void note_under_way(const RoomState& game);
  void note_ended(const LiveRoom& room);

 private:
  LiveTournament* tournament_of(const RoomState& game);
  [[nodiscard]] std::vector<EntrantIndex> free_entrants(const LiveTournament& tournament) const;

  const Moment& now_;
  const Policy& policy_;
  RoomActions& room_actions_;
  Tournaments& tournaments_;
};

}  // namespace inarow
