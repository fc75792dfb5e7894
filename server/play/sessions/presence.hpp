// A player's connections coming and going: catching one up, clearing up after one, and telling the others.
#pragma once

#include "server/play/matchmaking/lobby.hpp"
#include "server/play/matchmaking/standing_offers.hpp"
#include "server/play/rooms/room_broadcaster.hpp"
#include "server/play/tournaments/attendance.hpp"

namespace inarow {

class Presence {
 public:
  Presence(const Moment& now, const Policy& policy, CommitQueue& commits, Subscriptions& subscriptions,
           Rooms& rooms, RoomBroadcaster& broadcaster, Seeks& seeks, StandingOffers& standing_offers,
           Lobby& lobby, Attendance& attendance)
      : now_(now),
        policy_(policy),
        commits_(commits),
        subscriptions_(subscriptions),
        rooms_(rooms),
        broadcaster_(broadcaster),
        seeks_(seeks),
        standing_offers_(standing_offers),
        lobby_(lobby),
        attendance_(attendance) {}

  // Sends `welcome`, then the player's unfinished games, the challenges to them, and their tournaments.
  void arrive(const Requester& requester, const std::string& token);
  void leave(const Requester& requester);

 private:
  void tell_rooms(const Player& player, bool online);
  void end_excuses(const Player& player);
  void end_subscriptions(ConnectionId connection);

  const Moment& now_;
  const Policy& policy_;
  CommitQueue& commits_;
  Subscriptions& subscriptions_;
  Rooms& rooms_;
  RoomBroadcaster& broadcaster_;
  Seeks& seeks_;
  StandingOffers& standing_offers_;
  Lobby& lobby_;
  Attendance& attendance_;
};

}  // namespace inarow
