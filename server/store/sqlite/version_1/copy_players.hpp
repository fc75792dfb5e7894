// Copies version 1's players and their ratings.
#pragma once

#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite::version_1 {

void copy_players(Connection& from, Connection& to);
// They have no dates until their games are copied.
void copy_ratings(Connection& from, Connection& to);

}  // namespace inarow::sqlite::version_1
