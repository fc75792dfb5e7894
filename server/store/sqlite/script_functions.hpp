// The SQL functions with which migration scripts look inside a log.
#pragma once

#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

// `has_clock(bytes)` takes the first part of a game's log, and is false if that is damaged.
void add_script_functions(Connection& connection);

}  // namespace inarow::sqlite
