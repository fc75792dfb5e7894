// Changes to a player's name and preferences, and who hears of them.
#pragma once

#include "protocol/request.hpp"
#include "server/play/matchmaking/lobby.hpp"
#include "server/play/matchmaking/standing_offers.hpp"
#include "server/play/tournaments/attendance.hpp"
#include "server/play/tournaments/name_changes.hpp"

namespace inarow {

class Profiles {
 public:
  Profiles(CommitQueue& commits, const Subscriptions& subscriptions, Players& players, Rooms& rooms,
           StandingOffers& standing_offers, Lobby& lobby, Attendance& attendance, NameChanges& name_changes)
      : commits_(commits),
        subscriptions_(subscriptions),
        players_(players),
        rooms_(rooms),
        standing_offers_(standing_offers),
        lobby_(lobby),
        attendance_(attendance),
        name_changes_(name_changes) {}

  Refused rename(const PlayerRef& player, const std::string& name);
  Refused set_preferences(const PlayerRef& player, const request::Preferences& preferences);

  // The owner's two.
  void rename_and_lock(const PlayerRef& player, const std::string& name);
  void unlock_name(const PlayerRef& player);

  void erase(const PlayerRef& player, std::span<const ConnectionId> onlookers);

  // The connections of others that may have the player's name on their screen.
  enum class Search : std::uint8_t { quick, thorough };
  [[nodiscard]] std::vector<ConnectionId> onlookers_of(const Player& player, Search search) const;

 private:
  void set_name(const PlayerRef& player, const std::string& name);
  void tell_own_name(const Player& player);

  CommitQueue& commits_;
  const Subscriptions& subscriptions_;
  Players& players_;
  Rooms& rooms_;
  StandingOffers& standing_offers_;
  Lobby& lobby_;
  Attendance& attendance_;
  NameChanges& name_changes_;
};

}  // namespace inarow
