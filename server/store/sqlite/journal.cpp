#include "server/store/sqlite/journal.hpp"

#include "server/store/records/encoding.hpp"

namespace inarow::sqlite {

void write_journal(Connection& connection, std::int64_t batch, const JournalEntries& entries) {
  connection.run("REPLACE INTO journal (batch, entries) VALUES (?, ?)", batch, Blob{stored::encode(entries)});
}

Journal read_journal(Connection& connection, std::int64_t from_batch) {
  Journal journal;
  for (Rows rows = connection.query("SELECT batch, entries FROM journal WHERE batch >= ?", from_batch);
       rows.next();) {
    journal[rows.integer(0)] = stored::decode_journal_entries(rows.bytes(1));
  }
  return journal;
}

std::optional<std::int64_t> first_journal_batch(Connection& connection) {
  return connection.integer("SELECT min(batch) FROM journal");
}

void clear_journal(Connection& connection) { connection.run("DELETE FROM journal"); }

}  // namespace inarow::sqlite
