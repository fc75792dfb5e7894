// Copies version 1's games in bounded memory, and dates the ratings by them.
#pragma once

#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite::version_1 {

// Throws stored::Damaged for an unfinished game that cannot be read, as version 1 did at start.
void copy_games(Connection& from, Connection& to);

}  // namespace inarow::sqlite::version_1
