#include "server/play/downtime.hpp"

#include <utility>

namespace inarow {

void Downtime::advance_to(Moment given) {
  time_.advance_to(given);
  now_ = time_.now();
  forgive_if_long();
}

// While a commit is held up, those who wait for it are not read, and nobody can log in.
void Downtime::follow_storage() {
  if (!commits_.storage_works()) return time_.stop_within(Duration::zero());
  if (commits_.is_committing()) return time_.stop_within(shortest_stall);
  time_.run();
  forgive_if_long();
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
