// Reads the game events that wait for compaction.
#pragma once

#include "server/store/postgres/connection.hpp"
#include "server/store/records/records.hpp"

namespace inarow::postgres {

struct JournalTail {
  // The last place that compaction has taken, and the last that there is.
  std::int64_t compacted = 0;
  std::int64_t last_place = 0;
  std::int64_t last_start_order = 0;
  std::vector<stored::JournalEntry> entries;
};

// Gives the entries after that place. Throws stored::Damaged.
JournalTail read_journal(Connection& connection, std::int64_t after = 0);

}  // namespace inarow::postgres
