// Takes an erased name out of the file's unused bytes and out of its WAL.
#pragma once

#include <chrono>

#include "server/store/failure_log.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

// `secure_delete` zeroes a row where it lies, but not the stale copy that SQLite sometimes leaves when it
// moves rows between pages. Only rewriting the table does. That holds up commits, and anyone may erase
// themselves, so rewrites get a small share of the time and one may serve for many erasures.
class NameScrubber {
 public:
  // In the transaction that erases a name, so that a restart finishes the job.
  static void note_erasure(Connection& connection);

  // These two come outside any transaction, and throw nothing: what is left undone waits for a later call.
  void after_erasure(Connection& connection);
  void carry_on(Connection& connection);

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] bool has_time() const;
  void scrub(Connection& connection, bool may_rewrite);

  bool may_be_needed_ = true;  // until the file has been asked
  bool has_rewritten_ = false;
  bool wal_is_held_ = false;  // by a long reader, such as a backup
  Clock::time_point paid_off_at_;
  FailureLog failures_;
};

}  // namespace inarow::sqlite
