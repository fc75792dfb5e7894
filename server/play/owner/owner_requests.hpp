// Checks and carries out one of the owner's acts, whose subject is in memory if it exists.
#pragma once

#include "server/play/addresses/banned_addresses.hpp"
#include "server/play/owner/owner_act.hpp"
#include "server/play/sessions/removals.hpp"

namespace inarow {

class OwnerRequests {
 public:
  OwnerRequests(CommitQueue& commits, BannedAddresses& banned_addresses, Players& players,
                Tournaments& tournaments, TournamentActions& tournament_actions, Profiles& profiles,
                Expulsions& expulsions, Removals& removals)
      : commits_(commits),
        banned_addresses_(banned_addresses),
        players_(players),
        tournaments_(tournaments),
        tournament_actions_(tournament_actions),
        profiles_(profiles),
        expulsions_(expulsions),
        removals_(removals) {}

  Refused carry_out(const ActOnPlayer& act);
  Refused carry_out(const AddressBan& ban);
  Refused carry_out(const EndTournament& end);

 private:
  CommitQueue& commits_;
  BannedAddresses& banned_addresses_;
  Players& players_;
  Tournaments& tournaments_;
  TournamentActions& tournament_actions_;
  Profiles& profiles_;
  Expulsions& expulsions_;
  Removals& removals_;
};

}  // namespace inarow
