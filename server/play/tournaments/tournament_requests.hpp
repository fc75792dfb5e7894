// The requests to make, enter, leave, watch and run a tournament.
#pragma once

#include "protocol/request.hpp"
#include "server/play/tournaments/tournament_actions.hpp"
#include "server/play/tournaments/tournament_limits.hpp"

namespace inarow {

// Each but `unwatch` is answered with the tournament as it then stands.
class TournamentRequests {
 public:
  TournamentRequests(CommitQueue& commits, Notices& notices, Subscriptions& subscriptions,
                     TournamentLimits& limits, TournamentActions& actions)
      : commits_(commits),
        notices_(notices),
        subscriptions_(subscriptions),
        limits_(limits),
        actions_(actions) {}

  Refused create(const Requester& requester, const request::CreateTournament& create);
  Refused act(const Requester& requester, LiveTournament& tournament, const request::OnTournament& request);

 private:
  Refused carry_out(const Requester& requester, LiveTournament& tournament,
                    const request::OnTournament& request);
  void answer(const Requester& requester, const LiveTournament& tournament);

  Refused enter(const Requester& requester, LiveTournament& tournament);
  Refused withdraw(LiveTournament& tournament, PlayerNumber player, bool removed);
  Refused watch(const Requester& requester, const LiveTournament& tournament);
  Refused unwatch(const Requester& requester, const LiveTournament& tournament);

  // The host's.
  Refused start(LiveTournament& tournament);
  Refused pause(LiveTournament& tournament);
  Refused resume(LiveTournament& tournament);
  Refused cancel(LiveTournament& tournament);
  Refused remove(LiveTournament& tournament, std::string_view player_id);

  CommitQueue& commits_;
  Notices& notices_;
  Subscriptions& subscriptions_;
  TournamentLimits& limits_;
  TournamentActions& actions_;
};

}  // namespace inarow
