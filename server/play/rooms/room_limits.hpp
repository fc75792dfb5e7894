// The limits on starting games: for a player, for an address and for the server.
#pragma once

#include "protocol/refusal.hpp"
#include "server/play/policy.hpp"
#include "server/play/rooms/rooms.hpp"

namespace inarow {

class RoomLimits {
 public:
  RoomLimits(const Moment& now, const Policy& policy, const Rooms& rooms)
      : now_(now), policy_(policy), rooms_(rooms), new_games_(policy.in_force(policy.new_games)) {}

  [[nodiscard]] Refused check_free_seat(const Player& player) const;
  // Checks all three, and charges the requester's address for one game.
  Refused admit_game(const Requester& requester);
  void refund_game(const std::string& address) { new_games_.refund(address); }

 private:
  const Moment& now_;
  const Policy& policy_;
  const Rooms& rooms_;
  AddressBuckets new_games_;
};

}  // namespace inarow
