// Starts and freezes the rooms' clocks, and ends a game whose deadline has passed.
#pragma once

#include "server/play/policy.hpp"
#include "server/play/rooms/roll_call.hpp"
#include "server/play/rooms/room_actions.hpp"
#include "server/play/rooms/sleeping_clocks.hpp"

namespace inarow {

class Timekeeper {
 public:
  Timekeeper(const Moment& now, const Policy& policy, const CommitQueue& commits, Rooms& rooms,
             RoomActions& actions, SleepingClocks& sleeping_clocks, RollCall& roll_call)
      : now_(now),
        policy_(policy),
        commits_(commits),
        rooms_(rooms),
        actions_(actions),
        sleeping_clocks_(sleeping_clocks),
        roll_call_(roll_call) {}

  // Does what is due in this room, and sets its alarm for what comes next.
  void update(LiveRoom& room);

  // Ends the games whose deadlines waited for it.
  void end_roll_call();

  // Sets the clock of a room that has just been loaded.
  void adopt(LiveRoom& room);

  // After downtime. Each turn begins again, and a side's time stands still until they are back, or for the
  // grace.
  void excuse_everyone();
  // The same for one player, whom the server failed to let in.
  void excuse(Player& player);

 private:
  static void excuse(LiveRoom& room, Side side, Instant until);

  const Moment& now_;
  const Policy& policy_;
  const CommitQueue& commits_;
  Rooms& rooms_;
  RoomActions& actions_;
  SleepingClocks& sleeping_clocks_;
  RollCall& roll_call_;
  Instant all_excused_until_;
};

}  // namespace inarow
