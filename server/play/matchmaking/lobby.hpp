// Tells those who watch the lobby which seeks are open and how many players are online.
#pragma once

#include <memory>
#include <set>

#include "server/play/matchmaking/seeks.hpp"
#include "server/play/notices/timers.hpp"

namespace inarow {

// Changes are merged, and told in rounds. A round goes a few watchers at a time, so that no move waits for
// it.
class Lobby {
 public:
  Lobby(const Moment& now, CommitQueue& commits, Timers& timers, const Seeks& seeks)
      : now_(now), commits_(commits), seeks_(seeks), alarm_(timers, notice::LobbyAlarm{}) {}

  Refused watch(const Requester& requester);
  Refused unwatch(const Requester& requester);
  void connection_closed(ConnectionId connection) { watchers_.erase(connection); }

  void player_came();
  void player_left();
  void changed();
  // For its alarm.
  void tell_some();

 private:
  const std::shared_ptr<const std::string>& text();

  const Moment& now_;
  CommitQueue& commits_;
  const Seeks& seeks_;
  Alarm alarm_;
  int online_ = 0;
  std::set<ConnectionId> watchers_;
  std::shared_ptr<const std::string> text_;  // null after a change
  bool has_untold_changes_ = false;          // since the latest round began
  std::optional<ConnectionId> round_goes_on_from_;
  Instant no_round_before_;
};

}  // namespace inarow
