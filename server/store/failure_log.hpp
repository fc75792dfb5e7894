// Logs failed reads sparingly, since anyone can ask for the same damaged thing again and again.
#pragma once

#include <chrono>
#include <mutex>
#include <set>
#include <string>

namespace inarow {

// Any thread may use it.
class FailureLog {
 public:
  void report(const std::string& line);

 private:
  std::mutex mutex_;
  std::chrono::steady_clock::time_point period_ends_;
  std::set<std::string> lines_;
};

}  // namespace inarow
