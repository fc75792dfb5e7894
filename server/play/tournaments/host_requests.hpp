// The requests that only a tournament's host may make.
#pragma once

#include "protocol/request.hpp"
#include "server/play/tournaments/forfeiter.hpp"
#include "server/play/tournaments/tournament_actions.hpp"

namespace inarow {

class HostRequests {
 public:
  HostRequests(TournamentActions& actions, Forfeiter& forfeiter) : actions_(actions), forfeiter_(forfeiter) {}

  Refused start(LiveTournament& tournament);
  Refused next_round(LiveTournament& tournament);
  Refused pause(LiveTournament& tournament);
  Refused resume(LiveTournament& tournament);
  Refused forfeit_absent(LiveTournament& tournament);
  Refused cancel(LiveTournament& tournament);

  Refused remove(LiveTournament& tournament, std::string_view player_id);
  Refused rename(LiveTournament& tournament, std::string_view player_id, const std::string& name);
  // For everyone on the roster, unless a name is given.
  Refused new_code(LiveTournament& tournament, const std::optional<std::string>& name);

 private:
  TournamentActions& actions_;
  Forfeiter& forfeiter_;
};

Refusal wrong_status(const TournamentState& state, std::string_view advice);

}  // namespace inarow
