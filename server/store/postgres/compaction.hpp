// Moves the journal's events to their games, so that a game's row is rewritten once for many moves.
#pragma once

#include "server/store/postgres/journal.hpp"

namespace inarow::postgres {

// `journal` is all that the table holds, which is then emptied. Call it inside a transaction.
void compact_journal(Connection& connection, const JournalTail& journal);

}  // namespace inarow::postgres
