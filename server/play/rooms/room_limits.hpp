// The limits on starting and proposing games: for a player, for an address and for the server.
#pragma once

#include "protocol/refusal.hpp"
#include "server/play/policy.hpp"
#include "server/play/rooms/rooms.hpp"

namespace inarow {

class RoomLimits {
 public:
  RoomLimits(const Moment& now, const Policy& policy, Rooms& rooms)
      : now_(now), policy_(policy), rooms_(rooms), new_games_(policy.in_force(policy.new_games)) {}

  [[nodiscard]] Refused check_free_seat(const Player& player) const;
  // Checks all three, and charges the requester's address for one game.
  Refused admit_game(const Requester& requester);
  // Whether the player may have one more challenge or rematch offer open.
  [[nodiscard]] Refused check_standing_offer(const Player& player) const;
  [[nodiscard]] Refused check_challenge(const Player& challenger, const Player& invited) const;
  void refund_game(const std::string& address) { new_games_.refund(address); }

 private:
  const Moment& now_;
  const Policy& policy_;
  Rooms& rooms_;
  AddressBuckets new_games_;
};

}  // namespace inarow
