// Keeps the game time, and after downtime gives everyone the chance to come back.
#pragma once

#include "server/play/rooms/timekeeper.hpp"
#include "server/play/sessions/session.hpp"
#include "server/play/time/game_time.hpp"
#include "server/play/tournaments/scheduler.hpp"

namespace inarow {

// Downtime is a restart, an outage of storage, a stall of the process, or a commit or a roll call that is
// held up.
class Downtime {
 public:
  // This alone changes `now`, which the other parts read.
  Downtime(Moment& now, const CommitQueue& commits, Sessions& sessions, Timekeeper& timekeeper,
           Scheduler& scheduler)
      : now_(now),
        commits_(commits),
        sessions_(sessions),
        timekeeper_(timekeeper),
        scheduler_(scheduler),
        time_(now),
        downtime_seen_(now.downtime) {}

  void advance_to(Moment given);
  // Call it when a commit begins or ends, and when storage fails or recovers.
  void follow_storage();
  void follow_roll_call(bool is_under_way);
  // Sets the clocks back, and begins every wait again.
  void forgive();

  // In the caller's time.
  [[nodiscard]] std::optional<Instant> when(Instant due) const { return time_.when(due); }
  [[nodiscard]] bool storage_is_held_up() const {
    return storage_stops_time_at_ <= time_.given() - long_downtime;
  }

 private:
  // From this long on, pages show the wrong time left, and connections may have been lost.
  static constexpr std::chrono::seconds long_downtime{1};

  void stop_or_run();
  void forgive_if_long();

  Moment& now_;
  const CommitQueue& commits_;
  Sessions& sessions_;
  Timekeeper& timekeeper_;
  Scheduler& scheduler_;
  GameTime time_;
  Duration downtime_seen_;
  Instant storage_stops_time_at_ = Instant::max();  // these two are in the caller's time
  Instant roll_call_stops_time_at_ = Instant::max();
};

}  // namespace inarow
