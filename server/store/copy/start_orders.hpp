// Turns SQLite's chains of each player's games into the numbers by which PostgreSQL sorts them.
#pragma once

#include "server/store/copy/copy.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::copy {

// Fills the temporary table start_orders (game, player, start_order), which SQLite keeps on disk once it is
// large. Each player's count down from -1, so that games that start later come before them all.
void number_starts(sqlite::Connection& connection, const Progress& progress);

}  // namespace inarow::copy
