// Bans and erases players, and takes them out of all that they were doing.
#pragma once

#include "server/play/sessions/expulsions.hpp"
#include "server/play/sessions/profiles.hpp"
#include "server/play/tournaments/tournament_actions.hpp"

namespace inarow {

// The player must be online, or have just been loaded with their games.
class Removals {
 public:
  Removals(CommitQueue& commits, Players& players, Rooms& rooms, RoomActions& room_actions,
           StandingOffers& standing_offers, Tournaments& tournaments, TournamentActions& tournament_actions,
           Profiles& profiles, Expulsions& expulsions)
      : commits_(commits),
        players_(players),
        rooms_(rooms),
        room_actions_(room_actions),
        standing_offers_(standing_offers),
        tournaments_(tournaments),
        tournament_actions_(tournament_actions),
        profiles_(profiles),
        expulsions_(expulsions) {}

  void ban(const PlayerRef& player);
  void erase(PlayerNumber number);

 private:
  void leave_everything(const Player& player);
  void cancel_unstarted_tournaments_of(const Player& host);

  CommitQueue& commits_;
  Players& players_;
  Rooms& rooms_;
  RoomActions& room_actions_;
  StandingOffers& standing_offers_;
  Tournaments& tournaments_;
  TournamentActions& tournament_actions_;
  Profiles& profiles_;
  Expulsions& expulsions_;
};

}  // namespace inarow
