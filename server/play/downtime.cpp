#include "server/play/downtime.hpp"

#include <algorithm>
#include <utility>

namespace inarow {

void Downtime::advance_to(Moment given) {
  time_.advance_to(given);
  now_ = time_.now();
  forgive_if_long();
}

// While a commit is held up, those who wait for it are not read, and nobody can log in.
void Downtime::follow_storage() {
  if (commits_.storage_works() && !commits_.is_committing()) {
    storage_stops_time_at_ = Instant::max();
  } else {
    const Duration allowed = commits_.storage_works() ? shortest_stall : Duration::zero();
    storage_stops_time_at_ = std::min(storage_stops_time_at_, time_.given() + allowed);
  }
  stop_or_run();
}

// While a node is silent, its players may be neither seeing moves nor having theirs heard.
void Downtime::follow_roll_call(bool is_under_way) {
  roll_call_stops_time_at_ = is_under_way ? time_.given() + shortest_stall : Instant::max();
  stop_or_run();
}

// Hold-ups that overlap make one stop.
void Downtime::stop_or_run() {
  const Instant stops_at = std::min(storage_stops_time_at_, roll_call_stops_time_at_);
  if (stops_at > time_.given()) {
    time_.run();
    forgive_if_long();
  }
  if (stops_at != Instant::max()) time_.stop_by(stops_at);
}

void Downtime::forgive_if_long() {
  const bool is_over = time_.stopped_for() == Duration::zero();
  if (is_over && now_.downtime - std::exchange(downtime_seen_, now_.downtime) >= long_downtime) forgive();
}

void Downtime::forgive() {
  downtime_seen_ = now_.downtime;
  for (auto& [connection, session] : sessions_) session.predates_downtime = true;
  timekeeper_.excuse_everyone();
  scheduler_.restart_waits();
}

}  // namespace inarow
