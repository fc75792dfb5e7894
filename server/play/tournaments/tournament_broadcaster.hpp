// Tells a tournament's host, entrants and watchers how it stands, at most a few times a second.
#pragma once

#include "server/play/commit/subscriptions.hpp"
#include "server/play/tournaments/live_tournament.hpp"

namespace inarow {

class TournamentBroadcaster {
 public:
  TournamentBroadcaster(const Moment& now, CommitQueue& commits, Subscriptions& subscriptions)
      : now_(now), commits_(commits), subscriptions_(subscriptions) {}

  // Broadcasts untold changes, or sets the alarm if the last broadcast was too recent.
  void tell_changes(LiveTournament& tournament);
  // Tells the asker now. A broadcast that is due serves for that, so they don't hear the same twice.
  void answer(LiveTournament& tournament, Subscriber asker);
  void tell(const LiveTournament& tournament, std::span<const ConnectionId> connections);
  // The last broadcast does not wait, and a watcher's subscription may then make room for another.
  void finished(LiveTournament& tournament);

 private:
  [[nodiscard]] bool broadcast_is_due(const LiveTournament& tournament) const;
  Outbox::Text broadcast(LiveTournament& tournament);

  const Moment& now_;
  CommitQueue& commits_;
  Subscriptions& subscriptions_;
};

}  // namespace inarow
