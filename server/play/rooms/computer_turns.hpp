// Takes the built-in opponents' turns: asks for a search, and moves without it if none comes back.
#pragma once

#include "server/play/ports/opponents.hpp"
#include "server/play/rooms/room_actions.hpp"

namespace inarow {

class ComputerTurns {
 public:
  ComputerTurns(const Moment& now, const CommitQueue& commits, Timers& timers, Random& random,
                Opponents& opponents, Rooms& rooms, RoomActions& actions)
      : now_(now),
        commits_(commits),
        timers_(timers),
        random_(random),
        opponents_(opponents),
        rooms_(rooms),
        actions_(actions) {}

  // Starts a search if a built-in opponent owes this game a move or an answer, and its turn has started.
  void search_if_owed(LiveRoom& room);
  void searched(const SearchResult& result);
  void give_up_if_overdue(LiveRoom& room);

 private:
  void finish_search(LiveRoom& room, const SearchResult& result);

  const Moment& now_;
  const CommitQueue& commits_;
  Timers& timers_;
  Random& random_;
  Opponents& opponents_;
  Rooms& rooms_;
  RoomActions& actions_;
  std::uint64_t last_ticket_ = 0;
};

}  // namespace inarow
