// Tells a tournament's host, entrants and watchers how it stands, at most a few times a second.
#pragma once

#include "server/play/commit/subscriptions.hpp"
#include "server/play/policy.hpp"
#include "server/play/tournaments/live_tournament.hpp"

namespace inarow {

class TournamentBroadcaster {
 public:
  TournamentBroadcaster(const Moment& now, const Policy& policy, CommitQueue& commits,
                        Subscriptions& subscriptions)
      : now_(now),
        sharers_(static_cast<Duration::rep>(policy.max_tournaments)),
        commits_(commits),
        subscriptions_(subscriptions) {}

  // Broadcasts untold changes, or sets the alarm if it is too soon for that.
  void tell_changes(LiveTournament& tournament);
  // Tells the asker now. A broadcast that is due serves for that, so they don't hear the same twice.
  void answer(LiveTournament& tournament, ConnectionId asker);
  void tell(LiveTournament& tournament, std::span<const ConnectionId> connections);
  // For a player who has just lost their entry, and whom no later broadcast will reach.
  void tell_outsider(LiveTournament& tournament, const Player& player);
  // A watcher's subscription may now make room for another. The last broadcast does not wait.
  void finished(const LiveTournament& tournament);

 private:
  void broadcast_if_due(LiveTournament& tournament, std::optional<ConnectionId> except);
  // Returns how long to wait.
  Millis take_turn(Duration cost);
  [[nodiscard]] std::vector<ConnectionId> audience_of(const LiveTournament& tournament) const;

  const Moment& now_;
  Duration::rep sharers_;
  CommitQueue& commits_;
  Subscriptions& subscriptions_;
  Instant queue_ends_at_;
};

}  // namespace inarow
