// Where game events wait for compaction, so that a commit costs one row however many games moved.
#pragma once

#include <map>
#include <vector>

#include "server/store/records/records.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

using JournalEntries = std::vector<stored::JournalEntry>;
using Journal = std::map<std::int64_t, JournalEntries>;  // by batch

// Writing the same batch again replaces its row.
void write_journal(Connection& connection, std::int64_t batch, const JournalEntries& entries);
// Throws stored::Damaged.
Journal read_journal(Connection& connection, std::int64_t from_batch = 0);
// Nothing if the journal is empty.
std::optional<std::int64_t> first_journal_batch(Connection& connection);
void clear_journal(Connection& connection);

}  // namespace inarow::sqlite
