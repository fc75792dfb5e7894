#include "server/store/failure_log.hpp"

#include <spdlog/spdlog.h>

namespace inarow {

void FailureLog::report(const std::string& line) {
  constexpr std::chrono::minutes period(10);
  constexpr std::size_t max_lines_a_period = 20;
  const auto now = std::chrono::steady_clock::now();
  const std::scoped_lock lock(mutex_);
  if (now >= period_ends_) {
    lines_.clear();
    period_ends_ = now + period;
  }
  if (lines_.size() < max_lines_a_period && lines_.insert(line).second) spdlog::error("{}", line);
}

}  // namespace inarow
