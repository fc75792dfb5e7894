#include "server/play/time/calendar.hpp"

#include <algorithm>
#include <cstdlib>

namespace inarow {
namespace {

std::int64_t date_if_no_jump(const Moment& from, Instant at) {
  return from.unix_ms + whole_ms(at - from.instant);
}

}  // namespace

void Calendar::note(Moment now) {
  if (std::abs(now.unix_ms - date_if_no_jump(jumps_.back(), now.instant)) <= tolerance_ms_) return;
  jumps_.push_back(now);
  while (jumps_.size() > 1 && jumps_[1].instant <= now.instant - memory_) jumps_.pop_front();
}

std::int64_t Calendar::earliest_unix_ms(Instant since) const {
  std::int64_t earliest = date_if_no_jump(jumps_.front(), since);
  for (auto jump = jumps_.begin() + 1; jump != jumps_.end(); ++jump) {
    earliest = jump->instant <= since ? date_if_no_jump(*jump, since) : std::min(earliest, jump->unix_ms);
  }
  return earliest - tolerance_ms_;
}

}  // namespace inarow
