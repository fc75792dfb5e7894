#include "server/store/sqlite/name_scrubber.hpp"

#include <fmt/core.h>

#include <exception>

namespace inarow::sqlite {
namespace {

using std::chrono::steady_clock;

// A fiftieth of the time, of which 0.2 s may be taken at once.
constexpr Allowance::Terms terms{
    .share = 0.02, .credit = std::chrono::seconds(10), .max_wait = std::chrono::hours(1)};

// Returns whether `work` was allowed and succeeded. A failure is charged too, so that it is not tried without
// end.
bool attempt(Allowance& allowance, FailureLog& failures, const std::function<bool()>& work) {
  const auto began = steady_clock::now();
  if (began < allowance.free_at()) return false;
  bool is_done = false;
  try {
    is_done = work();
  } catch (const std::exception& error) {
    failures.report(
        fmt::format("an erased name may still be in the file, until this works: {}", error.what()));
  }
  allowance.charge(steady_clock::now() - began, terms, began);
  return is_done;
}

void rewrite_tables_with_names(Connection& connection) {
  for (const char* table : {"players", "tournaments", "tournament_players", "rosters"}) {
    connection.run_script(fmt::format(
        "CREATE TEMP TABLE kept AS SELECT * FROM {0}; DELETE FROM {0}; INSERT INTO {0} SELECT * FROM kept;"
        " DROP TABLE kept",
        table));
  }
}

}  // namespace

void NameScrubber::note_erasure(Connection& connection) {
  connection.run("UPDATE counters SET needs_scrub = 1");
  may_be_needed_ = true;
  has_rewritten_ = has_emptied_wal_ = false;
}

void NameScrubber::carry_on(Connection& connection) {
  if (may_be_needed_ && !has_rewritten_)
    has_rewritten_ = attempt(rewriting_, failures_, [&] { return rewrite(connection); });
  if (may_be_needed_ && !has_emptied_wal_)
    has_emptied_wal_ = attempt(emptying_, failures_, [&] { return empty_wal(connection); });
}

bool NameScrubber::rewrite(Connection& connection) {
  may_be_needed_ = connection.integer("SELECT needs_scrub FROM counters") == 1;
  if (!may_be_needed_) return true;
  connection.write([&] { rewrite_tables_with_names(connection); });
  has_emptied_wal_ = false;
  return true;
}

// A long reader, such as a backup, keeps it from being emptied.
bool NameScrubber::empty_wal(Connection& connection) const {
  if (connection.integer("PRAGMA wal_checkpoint(TRUNCATE)") != 0) return false;
  if (has_rewritten_) connection.run("UPDATE counters SET needs_scrub = 0");
  return true;
}

}  // namespace inarow::sqlite
