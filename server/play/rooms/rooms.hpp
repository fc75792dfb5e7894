// The rooms in memory: bringing one in, seating its players, and letting it go when nobody needs it.
#pragma once

#include "server/play/commit/log_cache.hpp"
#include "server/play/commit/subscriptions.hpp"
#include "server/play/players/players.hpp"
#include "server/play/rooms/live_room.hpp"

namespace inarow {

class Rooms : public LogCache<LiveRoom> {
 public:
  Rooms(CommitQueue& commits, Random& random, GameNumber last, Timers& timers, Players& players,
        const Subscriptions& subscriptions)
      : LogCache(commits, random, last), timers_(timers), players_(players), subscriptions_(subscriptions) {}

  // For both, the players must be in memory. A room that is already here stays as it is, and is not given.
  LiveRoom* install(const GameLog& log);
  LiveRoom& create(event::Created created);

  // For the room that `take_touched` has just given: whether nothing but its clock could need it in memory.
  [[nodiscard]] bool is_unattended(const LiveRoom& room) const;
  void evict(LiveRoom& room);

  static void seat(LiveRoom& room, Side side, const PlayerRef& player);
  // The game no longer counts among its players' unfinished ones.
  static void free_players(LiveRoom& room);
  // Follows any event that may make or end a standing offer, to keep `Player::offers` true.
  static void list_offer(LiveRoom& room);

 private:
  LiveRoom& add_with_players(RoomState&& state);

  Timers& timers_;
  Players& players_;
  const Subscriptions& subscriptions_;
};

}  // namespace inarow
