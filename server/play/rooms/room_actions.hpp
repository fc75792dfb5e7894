// Every change to a game, recorded and broadcast. The caller has checked that it is legal.
#pragma once

#include "server/play/ports/monitor.hpp"
#include "server/play/rooms/room_broadcaster.hpp"
#include "server/play/rooms/rooms.hpp"

namespace inarow {

class RoomActions {
 public:
  RoomActions(const Moment& now, CommitQueue& commits, Notices& notices, Monitor& monitor, Players& players,
              Rooms& rooms, RoomBroadcaster& broadcaster)
      : now_(now),
        commits_(commits),
        notices_(notices),
        monitor_(monitor),
        players_(players),
        rooms_(rooms),
        broadcaster_(broadcaster) {}

  // `created` gets its id and date here.
  LiveRoom& open(event::Created created);
  void admit(LiveRoom& room, const Player& newcomer);
  void join(LiveRoom& room, const PlayerRef& player);
  void play(LiveRoom& room, Cell cell);
  void choose(LiveRoom& room, Choice choice);
  void offer(LiveRoom& room, Proposal what, Side side);
  void decline(LiveRoom& room, Proposal what, Side side);
  void withdraw(LiveRoom& room, Proposal what, Side side);
  // Ends its standing offer, whose maker has started another game.
  void lapse(LiveRoom& room);
  void take_back(LiveRoom& room, Side asker);
  void rematch(LiveRoom& room);
  void end(LiveRoom& room, Result result, Reason reason, std::optional<Detail> detail = std::nullopt);

  // Each tells of the clock only if it changes.
  void freeze(LiveRoom& room, Instant until);
  void thaw(LiveRoom& room);

 private:
  void drop_offer(LiveRoom& room, const message::Withdrawn& withdrawn);
  void close_challenge(const LiveRoom& room, std::optional<Detail> detail);
  void seats_changed(LiveRoom& room);
  // Returns the time that the player is left with.
  std::int64_t end_turn(LiveRoom& room);
  void pass_turn(LiveRoom& room);
  void begin_turn(LiveRoom& room);

  const Moment& now_;
  CommitQueue& commits_;
  Notices& notices_;
  Monitor& monitor_;
  Players& players_;
  Rooms& rooms_;
  RoomBroadcaster& broadcaster_;
};

}  // namespace inarow
