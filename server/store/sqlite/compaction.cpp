#include "server/store/sqlite/compaction.hpp"

#include "server/store/sqlite/row_changes.hpp"

namespace inarow::sqlite {

void compact_journal(Connection& connection, const Journal& journal) {
  const auto first_batch = first_journal_batch(connection);
  if (!first_batch) return;
  Reader reader(connection);
  RowChanges changes(reader);
  for (const auto& [batch, entries] : journal) {
    // An earlier try may have landed although it seemed to fail.
    if (batch < *first_batch) continue;
    for (const auto& [game, entry] : entries) {
      if (GameRow* row = changes.apply(GameNumber{game}, entry)) append_to_log(connection, *row, entry);
    }
  }
  changes.write();
  clear_journal(connection);
}

}  // namespace inarow::sqlite
