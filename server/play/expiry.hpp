// Ends what was left untouched for too long: games between friends, and tournaments that never started.
#pragma once

#include <optional>

#include "server/play/policy.hpp"
#include "server/play/tournaments/tournament_actions.hpp"

namespace inarow {

class Expiry {
 public:
  Expiry(const Moment& now, const Policy& policy, CommitQueue& commits, Timers& timers, Rooms& rooms,
         RoomActions& room_actions, Tournaments& tournaments, TournamentActions& tournament_actions)
      : now_(now),
        policy_(policy),
        commits_(commits),
        rooms_(rooms),
        room_actions_(room_actions),
        tournaments_(tournaments),
        tournament_actions_(tournament_actions),
        alarm_(timers, notice::ExpiryAlarm{}) {}

  // Finishes expired tournaments, asks for expired games to be loaded, and sets the alarm for the next sweep.
  void sweep();
  void abort_idle_games(std::int64_t before_unix_ms);

  // After a restart or around an outage, nothing expires until people have had time to return.
  void restart_wait() { up_since_ = now_.instant; }

 private:
  // The date before which something untouched for `timeout` has expired.
  [[nodiscard]] std::optional<std::int64_t> cutoff_unix_ms(Duration timeout) const;
  void finish_unstarted_tournaments(std::int64_t before_unix_ms);

  const Moment& now_;
  const Policy& policy_;
  CommitQueue& commits_;
  Rooms& rooms_;
  RoomActions& room_actions_;
  Tournaments& tournaments_;
  TournamentActions& tournament_actions_;
  Alarm alarm_;
  Instant up_since_;
};

}  // namespace inarow
