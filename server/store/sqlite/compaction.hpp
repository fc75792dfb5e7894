// Moves the journal's events to their games, so that a game's row is rewritten once for many moves.
#pragma once

#include "server/store/sqlite/journal.hpp"

namespace inarow::sqlite {

// `journal` is what the table holds, which is then emptied. Call it inside a transaction.
void compact_journal(Connection& connection, const Journal& journal);

}  // namespace inarow::sqlite
