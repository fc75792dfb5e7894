// Games made for a chosen opponent: a friend who joins by the game's id, a challenged player, or the
// computer.
#pragma once

#include "protocol/request.hpp"
#include "server/play/rooms/room_actions.hpp"
#include "server/play/rooms/room_limits.hpp"

namespace inarow {

class Invitations {
 public:
  Invitations(CommitQueue& commits, Random& random, Players& players, RoomLimits& limits,
              RoomActions& actions, RoomBroadcaster& broadcaster)
      : commits_(commits),
        random_(random),
        players_(players),
        limits_(limits),
        actions_(actions),
        broadcaster_(broadcaster) {}

  // A player whom it invites must have been loaded.
  Refused create(const Requester& requester, const request::Create& create);
  Refused join(const Requester& requester, LiveRoom& room);
  Refused cancel(const Requester& requester, LiveRoom& room);
  Refused decline_challenge(const Requester& requester, LiveRoom& room);
  Refused withdraw_challenge(const Requester& requester, LiveRoom& room);

 private:
  [[nodiscard]] Refused check_can_challenge(const Player& challenger, const PlayerRef& invited) const;

  CommitQueue& commits_;
  Random& random_;
  Players& players_;
  RoomLimits& limits_;
  RoomActions& actions_;
  RoomBroadcaster& broadcaster_;
};

}  // namespace inarow
