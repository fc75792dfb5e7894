// The limits on making tournaments, for a player, an address and the server, and on guessing their codes.
#pragma once

#include "protocol/refusal.hpp"
#include "server/play/players/wrong_codes.hpp"
#include "server/play/policy.hpp"
#include "server/play/tournaments/tournaments.hpp"

namespace inarow {

class TournamentLimits {
 public:
  TournamentLimits(const Moment& now, const Policy& policy, Tournaments& tournaments)
      : now_(now),
        policy_(policy),
        tournaments_(tournaments),
        new_tournaments_(policy.in_force(policy.new_tournaments)),
        wrong_codes_(now, policy) {}

  // Checks all three, and charges the requester's address for one tournament.
  Refused admit_tournament(const Requester& requester);
  WrongCodes& wrong_codes() { return wrong_codes_; }

 private:
  const Moment& now_;
  const Policy& policy_;
  Tournaments& tournaments_;
  AddressBuckets new_tournaments_;
  WrongCodes wrong_codes_;
};

}  // namespace inarow
