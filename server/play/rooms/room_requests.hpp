// The requests to move in, resign and watch a game.
#pragma once

#include "server/play/rooms/move_verdict.hpp"
#include "server/play/rooms/room_actions.hpp"

namespace inarow {

class RoomRequests {
 public:
  RoomRequests(CommitQueue& commits, Subscriptions& subscriptions, Rooms& rooms, RoomActions& actions,
               RoomBroadcaster& broadcaster)
      : commits_(commits),
        subscriptions_(subscriptions),
        rooms_(rooms),
        actions_(actions),
        broadcaster_(broadcaster) {}

  Refused move(const Requester& requester, LiveRoom& room, const MoveVerdict& verdict);
  Refused resign(const Requester& requester, LiveRoom& room, std::optional<Cause> cause);
  Refused watch(const Requester& requester, const LiveRoom& room);
  Refused unwatch(const Requester& requester, LiveRoom& room);

 private:
  CommitQueue& commits_;
  Subscriptions& subscriptions_;
  Rooms& rooms_;
  RoomActions& actions_;
  RoomBroadcaster& broadcaster_;
};

}  // namespace inarow
