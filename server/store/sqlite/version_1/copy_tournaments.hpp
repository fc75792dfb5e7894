// Copies version 1's tournaments, and dates them by their games, which must have been copied.
#pragma once

#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite::version_1 {

// Throws stored::Damaged for an unfinished tournament that cannot be read, as version 1 did at start.
void copy_tournaments(Connection& from, Connection& to);

}  // namespace inarow::sqlite::version_1
