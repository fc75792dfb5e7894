#include "server/store/sqlite/name_scrubber.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace inarow::sqlite {
namespace {

// A fiftieth of the time, of which 0.4 s may be taken at once.
constexpr int rest_for_each_scrub = 50;
constexpr std::chrono::seconds most_owed(20);

void rewrite_tables_with_names(Connection& connection) {
  for (const char* table : {"players", "tournaments", "tournament_players", "rosters"}) {
    connection.run_script(
        fmt::format("CREATE TEMP TABLE kept AS SELECT * FROM {0}; DELETE FROM {0}; INSERT INTO {0} SELECT * "
                    "FROM kept; DROP TABLE kept",
                    table));
  }
}

bool empty_wal(Connection& connection) { return connection.integer("PRAGMA wal_checkpoint(TRUNCATE)") == 0; }

}  // namespace

void NameScrubber::note_erasure(Connection& connection) {
  connection.run("UPDATE counters SET needs_scrub = 1");
}

void NameScrubber::after_erasure(Connection& connection) {
  may_be_needed_ = true;
  has_rewritten_ = false;
  if (has_time() || !wal_is_held_) scrub(connection, has_time());
}

void NameScrubber::carry_on(Connection& connection) {
  if (may_be_needed_ && has_time()) scrub(connection, true);
}

bool NameScrubber::has_time() const { return paid_off_at_ <= Clock::now() + most_owed; }

void NameScrubber::scrub(Connection& connection, bool may_rewrite) {
  const auto began = Clock::now();
  try {
    may_be_needed_ = connection.integer("SELECT needs_scrub FROM counters") == 1;
    if (!may_be_needed_) return;
    if (may_rewrite && !has_rewritten_) {
      connection.write([&] { rewrite_tables_with_names(connection); });
      has_rewritten_ = true;
    }
    wal_is_held_ = !empty_wal(connection);
    if (has_rewritten_ && !wal_is_held_) connection.run("UPDATE counters SET needs_scrub = 0");
  } catch (const std::exception& error) {
    failures_.report(
        fmt::format("an erased name may still be in the file, until this works: {}", error.what()));
  }
  // Emptying the WAL alone is not charged, or a stream of erasures could put off the rewrite for ever.
  if (may_rewrite)
    paid_off_at_ = std::max(paid_off_at_, began) + rest_for_each_scrub * (Clock::now() - began);
}

}  // namespace inarow::sqlite
