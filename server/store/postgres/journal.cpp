#include "server/store/postgres/journal.hpp"

#include <algorithm>
#include <iterator>

#include "server/store/records/encoding.hpp"

namespace inarow::postgres {

JournalTail read_journal(Connection& connection, std::int64_t after) {
  // Starting at `compacted` steps over the deleted rows that vacuum has yet to reach.
  const Table rows = connection.query(
      "SELECT compacted, last_start_order, place, entries FROM counters"
      " LEFT JOIN journal ON place > greatest(compacted, $1) WHERE id = 1 ORDER BY place",
      after);
  const std::int64_t compacted = rows.first().integer(0);
  JournalTail tail{compacted, std::max(compacted, after), rows.first().integer(1)};
  for (const Row row : rows) {
    if (row.is_null(2)) break;
    tail.last_place = row.integer(2);
    std::ranges::move(stored::decode_journal_entries(row.bytes(3)), std::back_inserter(tail.entries));
  }
  return tail;
}

}  // namespace inarow::postgres
