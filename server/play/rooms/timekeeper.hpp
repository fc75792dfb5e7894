// Starts and freezes the rooms' clocks, and ends a game whose deadline has passed.
#pragma once

#include "server/play/policy.hpp"
#include "server/play/rooms/room_actions.hpp"

namespace inarow {

class Timekeeper {
 public:
  Timekeeper(const Moment& now, const Policy& policy, const CommitQueue& commits, Rooms& rooms,
             RoomActions& actions)
      : now_(now), policy_(policy), commits_(commits), rooms_(rooms), actions_(actions) {}

  // Does what is due in this room, and sets its alarm for what comes next.
  void update(LiveRoom& room);

  // After a restart or around an outage, time stands still in each game until the player to move is
  // back, or for the grace.
  void freeze_all();

 private:
  const Moment& now_;
  const Policy& policy_;
  const CommitQueue& commits_;
  Rooms& rooms_;
  RoomActions& actions_;
};

}  // namespace inarow
