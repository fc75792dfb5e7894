// The requests by which a player changes their name or their preferences, and who hears of that.
#pragma once

#include "protocol/request.hpp"
#include "server/play/matchmaking/lobby.hpp"
#include "server/play/matchmaking/standing_offers.hpp"
#include "server/play/tournaments/attendance.hpp"

namespace inarow {

class Profiles {
 public:
  Profiles(CommitQueue& commits, const Subscriptions& subscriptions, Players& players, Rooms& rooms,
           StandingOffers& standing_offers, Lobby& lobby, Attendance& attendance)
      : commits_(commits),
        subscriptions_(subscriptions),
        players_(players),
        rooms_(rooms),
        standing_offers_(standing_offers),
        lobby_(lobby),
        attendance_(attendance) {}

  Refused rename(const PlayerRef& player, const std::string& name);
  Refused set_preferences(const PlayerRef& player, const request::Preferences& preferences);

 private:
  // The connections of others that may have the player's name on their screen.
  [[nodiscard]] std::vector<ConnectionId> onlookers_of(const Player& player) const;

  CommitQueue& commits_;
  const Subscriptions& subscriptions_;
  Players& players_;
  Rooms& rooms_;
  StandingOffers& standing_offers_;
  Lobby& lobby_;
  Attendance& attendance_;
};

}  // namespace inarow
