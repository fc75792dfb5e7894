// Games made for a chosen opponent: a friend who joins by the game's id, or the computer.
#pragma once

#include "protocol/request.hpp"
#include "server/play/rooms/room_actions.hpp"
#include "server/play/rooms/room_limits.hpp"

namespace inarow {

class Invitations {
 public:
  Invitations(CommitQueue& commits, Random& random, RoomLimits& limits, RoomActions& actions,
              RoomBroadcaster& broadcaster)
      : commits_(commits), random_(random), limits_(limits), actions_(actions), broadcaster_(broadcaster) {}

  Refused create(const Requester& requester, const request::Create& create);
  Refused join(const Requester& requester, LiveRoom& room);
  Refused cancel(const Requester& requester, LiveRoom& room);

 private:
  CommitQueue& commits_;
  Random& random_;
  RoomLimits& limits_;
  RoomActions& actions_;
  RoomBroadcaster& broadcaster_;
};

}  // namespace inarow
