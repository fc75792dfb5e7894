// A player's challenges and rematch offers as a whole: catching up on them, and ending them together.
#pragma once

#include "server/play/rooms/room_actions.hpp"

namespace inarow {

class StandingOffers {
 public:
  StandingOffers(const Moment& now, CommitQueue& commits, Rooms& rooms, RoomActions& actions,
                 RoomBroadcaster& broadcaster)
      : now_(now), commits_(commits), rooms_(rooms), actions_(actions), broadcaster_(broadcaster) {}

  // For a `welcome`. One to the player is left out once its maker has gone and its game is long over.
  [[nodiscard]] std::vector<message::RematchOffer> rematch_offers_of(const Player& player) const;
  void tell_challenges(const Requester& requester);

  // A game of the player's has started. If they are offline, their offers are loaded to lapse as well.
  void game_started(const Player& player);
  void lapse_those_by(const Player& player);
  void decline_challenges_to(const Player& player);
  // Both their own and those to them.
  void end_all_of(const Player& player);

 private:
  const Moment& now_;
  CommitQueue& commits_;
  Rooms& rooms_;
  RoomActions& actions_;
  RoomBroadcaster& broadcaster_;
};

}  // namespace inarow
