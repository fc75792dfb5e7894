// Keeps a player's tournaments up to date with their comings, goings, other games, name and latest error.
#pragma once

#include "protocol/refusal.hpp"
#include "server/play/rooms/live_room.hpp"
#include "server/play/tournaments/tournament_broadcaster.hpp"
#include "server/play/tournaments/tournaments.hpp"

namespace inarow {

class Attendance {
 public:
  Attendance(Tournaments& tournaments, TournamentBroadcaster& broadcaster)
      : tournaments_(tournaments), broadcaster_(broadcaster) {}

  // Tells a connection that has just said `hello` about its player's tournaments.
  void greet(const Requester& requester);
  // The player has gone offline, or has a new name.
  void player_changed(const Player& player);
  void player_refused(const Player& player, const Refusal& refusal);
  void game_started(const LiveRoom& room);
  void game_ended(const LiveRoom& room);

 private:
  // Visits each unfinished tournament that the player has entered, with their entry.
  template <class Visit>
  void for_each_entry(const Player& player, Visit visit);

  Tournaments& tournaments_;
  TournamentBroadcaster& broadcaster_;
};

}  // namespace inarow
