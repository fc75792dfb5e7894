// Ends what was left untouched for too long: games between friends, and tournaments that are not running. Has
// the store delete what ended too long ago.
#pragma once

#include <optional>

#include "server/play/policy.hpp"
#include "server/play/time/calendar.hpp"
#include "server/play/tournaments/tournament_actions.hpp"

namespace inarow {

class Expiry {
 public:
  Expiry(const Moment& now, const Policy& policy, CommitQueue& commits, Timers& timers, Rooms& rooms,
         RoomActions& room_actions, Tournaments& tournaments, TournamentActions& tournament_actions);

  // Finishes expired tournaments, asks for expired games to be loaded, and sets the alarm for the next sweep.
  void sweep();
  // The last sweep left some expired games behind.
  void sweep_again_soon();
  void abort_idle_games(std::int64_t before_unix_ms);

  // Call it whenever the time has moved, so that a jump of the date ages nothing.
  void note_date() { calendar_.note(now_); }

 private:
  // The date before which something untouched for `timeout` has expired.
  [[nodiscard]] std::optional<std::int64_t> cutoff_unix_ms(Duration timeout) const;
  void finish_idle_tournaments();
  void delete_what_is_old(Duration kept_for);

  const Moment& now_;
  const Policy& policy_;
  CommitQueue& commits_;
  Rooms& rooms_;
  RoomActions& room_actions_;
  Tournaments& tournaments_;
  TournamentActions& tournament_actions_;
  Alarm alarm_;
  Calendar calendar_;
  Instant started_at_;
};

}  // namespace inarow
