// The request to enter a tournament, which with a roster's code may take over an entry.
#pragma once

#include "server/play/tournaments/tournament_actions.hpp"
#include "server/play/tournaments/tournament_limits.hpp"

namespace inarow {

class EntryRequests {
 public:
  EntryRequests(TournamentLimits& limits, TournamentActions& actions) : limits_(limits), actions_(actions) {}

  Refused enter(const Requester& requester, LiveTournament& tournament,
                const std::optional<std::string>& code);

 private:
  Refused enter_by_code(const Requester& requester, LiveTournament& tournament, const std::string& code);
  Refused take_over(const PlayerRef& player, LiveTournament& tournament, EntrantIndex entrant);
  // Makes the player's entry, or revives one that they left.
  Refused admit(const PlayerRef& player, LiveTournament& tournament, std::optional<int> roster_line);

  TournamentLimits& limits_;
  TournamentActions& actions_;
};

}  // namespace inarow
