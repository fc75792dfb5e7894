// The limits on making tournaments: for a player, for an address and for the server.
#pragma once

#include "protocol/refusal.hpp"
#include "server/play/policy.hpp"
#include "server/play/tournaments/tournaments.hpp"

namespace inarow {

class TournamentLimits {
 public:
  TournamentLimits(const Moment& now, const Policy& policy, Tournaments& tournaments)
      : now_(now),
        policy_(policy),
        tournaments_(tournaments),
        new_tournaments_(policy.in_force(policy.new_tournaments)) {}

  // Checks all three, and charges the requester's address for one tournament.
  Refused admit_tournament(const Requester& requester);

 private:
  const Moment& now_;
  const Policy& policy_;
  Tournaments& tournaments_;
  AddressBuckets new_tournaments_;
};

}  // namespace inarow
