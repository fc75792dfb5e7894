// Takes an erased name out of the file's unused bytes and out of its WAL.
#pragma once

#include "server/play/time/allowance.hpp"
#include "server/store/failure_log.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

// `secure_delete` zeroes a row where it lies, but not the stale copy that SQLite sometimes leaves when it
// moves rows between pages. Only rewriting the table does. That and emptying the WAL hold up commits, and
// anyone may erase themselves, so each gets a small share of the time, and one may serve for many erasures.
class NameScrubber {
 public:
  // In the transaction that erases a name, so that a restart finishes the job.
  void note_erasure(Connection& connection);
  // Outside any transaction. It throws nothing: what is left undone waits for a later call.
  void carry_on(Connection& connection);

 private:
  bool rewrite(Connection& connection);
  bool empty_wal(Connection& connection) const;

  bool may_be_needed_ = true;  // until the file has been asked
  bool has_rewritten_ = false;
  bool has_emptied_wal_ = false;
  Allowance rewriting_;
  Allowance emptying_;
  FailureLog failures_;
};

}  // namespace inarow::sqlite
