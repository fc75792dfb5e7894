// Keeps a player's tournaments up to date with their comings, goings, name and latest error.
#pragma once

#include "protocol/refusal.hpp"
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

 private:
  Tournaments& tournaments_;
  TournamentBroadcaster& broadcaster_;
};

}  // namespace inarow
