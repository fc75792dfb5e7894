// Every change to a tournament's entrants and status. The caller has checked that it is legal.
#pragma once

#include "protocol/request.hpp"
#include "server/play/rooms/room_actions.hpp"
#include "server/play/tournaments/tournament_broadcaster.hpp"
#include "server/play/tournaments/tournaments.hpp"

namespace inarow {

class TournamentActions {
 public:
  TournamentActions(const Moment& now, Notices& notices, Rooms& rooms, RoomActions& room_actions,
                    Tournaments& tournaments, TournamentBroadcaster& broadcaster)
      : now_(now),
        notices_(notices),
        rooms_(rooms),
        room_actions_(room_actions),
        tournaments_(tournaments),
        broadcaster_(broadcaster) {}

  LiveTournament& open(const Player& host, const request::CreateTournament& create);
  void enter(LiveTournament& tournament, const PlayerRef& player);
  // After the start, the entrant loses the game under way, and then on a notice forfeits the rest.
  void withdraw(LiveTournament& tournament, PlayerNumber player, bool removed);
  // Starts or resumes.
  void run(LiveTournament& tournament);
  void pause(LiveTournament& tournament, PausedBy cause);
  // Aborts the games under way.
  void finish(LiveTournament& tournament);

 private:
  void record(LiveTournament& tournament, TournamentEvent event);

  const Moment& now_;
  Notices& notices_;
  Rooms& rooms_;
  RoomActions& room_actions_;
  Tournaments& tournaments_;
  TournamentBroadcaster& broadcaster_;
};

}  // namespace inarow
