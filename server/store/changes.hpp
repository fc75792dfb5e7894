// Writing: a batch into the journal and the tables, and the journal into its games.
#pragma once

#include "server/play/ports/store.hpp"
#include "server/store/database.hpp"

namespace inarow {

// Writing the same batch again under the same `journal_row` changes nothing, so a commit whose outcome
// is unknown can be retried. Call both inside a transaction.
void write_batch(Database& database, const Batch& batch, std::int64_t journal_row);

// Appends the journal's events to their games' logs, and empties it. A commit costs one row however
// many games moved, and a game's row is rewritten once for many moves.
void file_journal(Database& database);

// Visits the events that are committed but not yet filed, in order.
void read_journal(Database& database, const std::function<void(GameChange)>& visit);

std::string token_hash(std::string_view token);

}  // namespace inarow
