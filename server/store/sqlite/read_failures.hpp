// Tells damage from a failure that may pass, and reports both.
#pragma once

#include <atomic>
#include <functional>
#include <string_view>

#include "server/store/failure_log.hpp"

namespace inarow::sqlite {

// Whether SQLite found a page that cannot be what it wrote.
bool is_corruption(const std::exception& error);
// That, or stored::Damaged. Reading again will not help.
bool is_damage(const std::exception& error);

// Any thread may use it.
class ReadFailures {
 public:
  void report(std::string_view subject, const std::exception& error);

  // Returns false if `read` met damage, which is reported. Any other failure is thrown on.
  bool unless_damaged(std::string_view kind, std::int64_t number, const std::function<void()>& read);

  // Remembers the error if it is corruption, until `take_corruption` is asked.
  void note(const std::exception& error);
  bool take_corruption() { return met_corruption_.exchange(false); }

 private:
  FailureLog log_;
  std::atomic<bool> met_corruption_ = false;
};

}  // namespace inarow::sqlite
