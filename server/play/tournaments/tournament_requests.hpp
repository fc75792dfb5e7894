// The requests to make, list, leave and watch tournaments. It passes on those to enter, and the host's.
#pragma once

#include "protocol/request.hpp"
#include "server/play/tournaments/entry_requests.hpp"
#include "server/play/tournaments/host_requests.hpp"

namespace inarow {

class TournamentRequests {
 public:
  TournamentRequests(CommitQueue& commits, Notices& notices, Subscriptions& subscriptions,
                     Tournaments& tournaments, TournamentLimits& limits, TournamentActions& actions,
                     EntryRequests& entries, HostRequests& host)
      : commits_(commits),
        notices_(notices),
        subscriptions_(subscriptions),
        tournaments_(tournaments),
        limits_(limits),
        actions_(actions),
        entries_(entries),
        host_(host) {}

  // Each of these but `unwatch` is answered with the tournament as it then stands.
  Refused create(const Requester& requester, const request::CreateTournament& create);
  Refused act(const Requester& requester, LiveTournament& tournament, const request::OnTournament& request);

  // `list` is as the store has it.
  Refused list(const Requester& requester, message::TournamentList list);

 private:
  Refused carry_out(const Requester& requester, LiveTournament& tournament,
                    const request::OnTournament& request);
  void answer(const Requester& requester, const LiveTournament& tournament);

  Refused leave(const Requester& requester, LiveTournament& tournament);
  Refused watch(const Requester& requester, const LiveTournament& tournament);
  Refused unwatch(const Requester& requester, const LiveTournament& tournament);

  CommitQueue& commits_;
  Notices& notices_;
  Subscriptions& subscriptions_;
  Tournaments& tournaments_;
  TournamentLimits& limits_;
  TournamentActions& actions_;
  EntryRequests& entries_;
  HostRequests& host_;
};

}  // namespace inarow
