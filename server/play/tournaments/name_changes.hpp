// Replaces a player's name in their tournaments and those games, where a plain rename leaves it as it was.
#pragma once

#include "server/play/rooms/room_broadcaster.hpp"
#include "server/play/rooms/rooms.hpp"
#include "server/play/tournaments/tournaments.hpp"

namespace inarow {

class NameChanges {
 public:
  NameChanges(CommitQueue& commits, Rooms& rooms, RoomBroadcaster& room_broadcaster, Tournaments& tournaments)
      : commits_(commits), rooms_(rooms), room_broadcaster_(room_broadcaster), tournaments_(tournaments) {}

  void make(const NameChange& change);
  // What has just been loaded was read before the gathering batch's changes.
  void repeat_uncommitted();

 private:
  void make_in_memory(const NameChange& change);

  CommitQueue& commits_;
  Rooms& rooms_;
  RoomBroadcaster& room_broadcaster_;
  Tournaments& tournaments_;
};

}  // namespace inarow
