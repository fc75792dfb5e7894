// The requests to offer, decline and withdraw a draw, a take-back or a rematch.
// Two matching offers are an agreement.
#pragma once

#include "server/play/rooms/room_actions.hpp"
#include "server/play/rooms/room_limits.hpp"

namespace inarow {

class Offers {
 public:
  Offers(CommitQueue& commits, Rooms& rooms, RoomLimits& limits, RoomActions& actions,
         RoomBroadcaster& broadcaster)
      : commits_(commits), rooms_(rooms), limits_(limits), actions_(actions), broadcaster_(broadcaster) {}

  // The game's rematch, if it has one, must have been loaded.
  Refused offer(const Requester& requester, LiveRoom& room, Proposal what);
  Refused decline(const Requester& requester, LiveRoom& room, Proposal what);
  Refused withdraw(const Requester& requester, LiveRoom& room, Proposal what);

 private:
  Refused offer_takeback(const Requester& requester, LiveRoom& room, Side side);
  Refused offer_rematch(const Requester& requester, LiveRoom& room, Side side);
  Refused show_rematch(const Requester& requester, GameId rematch);
  void make_offer(const Requester& requester, LiveRoom& room, Proposal what, Side side);

  CommitQueue& commits_;
  Rooms& rooms_;
  RoomLimits& limits_;
  RoomActions& actions_;
  RoomBroadcaster& broadcaster_;
};

}  // namespace inarow
