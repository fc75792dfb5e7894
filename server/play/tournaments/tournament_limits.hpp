// The limits on making tournaments, for a player, an address and the server, and on guessing their codes.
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
        new_tournaments_(policy.in_force(policy.new_tournaments)),
        wrong_codes_(policy.in_force(policy.wrong_codes)) {}

  // Checks all three, and charges the requester's address for one tournament.
  Refused admit_tournament(const Requester& requester);
  // Comes before a code is looked at, or a guesser could still tell the right one by its being let in.
  Refused admit_code(const Requester& requester);
  void refund_right_code(const Requester& requester) { wrong_codes_.refund(requester.address); }

 private:
  const Moment& now_;
  const Policy& policy_;
  Tournaments& tournaments_;
  AddressBuckets new_tournaments_;
  AddressBuckets wrong_codes_;
};

}  // namespace inarow
