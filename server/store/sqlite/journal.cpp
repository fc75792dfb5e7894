#include "server/store/sqlite/journal.hpp"

#include "server/store/records/encoding.hpp"

namespace inarow::sqlite {

void write_journal(Connection& connection, std::int64_t batch, const JournalEntries& entries) {
  connection.run("REPLACE INTO journal (batch, entries) VALUES (?, ?)", batch, Blob{stored::encode(entries)});
}

Journal read_journal(Connection& connection) {
  Journal journal;
  for (Rows rows = connection.query("SELECT batch, entries FROM journal"); rows.next();) {
    journal[rows.integer(0)] = stored::decode_journal_entries(rows.bytes(1));
  }
  return journal;
}

bool journal_is_empty(Connection& connection) {
  return !connection.integer("SELECT batch FROM journal LIMIT 1");
}

void clear_journal(Connection& connection) { connection.run("DELETE FROM journal"); }

}  // namespace inarow::sqlite
