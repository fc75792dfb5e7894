// A player's connections coming and going: catching one up, clearing up after one, and telling the others.
#pragma once

#include "server/play/matchmaking/seeks.hpp"
#include "server/play/rooms/room_broadcaster.hpp"
#include "server/play/tournaments/attendance.hpp"

namespace inarow {

class Presence {
 public:
  Presence(const Moment& now, CommitQueue& commits, Subscriptions& subscriptions, Rooms& rooms,
           RoomBroadcaster& broadcaster, Seeks& seeks, Attendance& attendance)
      : now_(now),
        commits_(commits),
        subscriptions_(subscriptions),
        rooms_(rooms),
        broadcaster_(broadcaster),
        seeks_(seeks),
        attendance_(attendance) {}

  // Sends `welcome`, then the player's unfinished games and tournaments.
  void arrive(const Requester& requester, const std::string& token);
  void leave(const Requester& requester);

 private:
  void tell_rooms(const Player& player, bool online);
  void end_excuses(const Player& player);
  void end_subscriptions(ConnectionId connection);

  const Moment& now_;
  CommitQueue& commits_;
  Subscriptions& subscriptions_;
  Rooms& rooms_;
  RoomBroadcaster& broadcaster_;
  Seeks& seeks_;
  Attendance& attendance_;
};

}  // namespace inarow
