// Reading logs and players back, for `play`. The journal must be empty.
#pragma once

#include "server/play/ports/store.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

// Throws stored::Damaged if anything that it needs is.
Recovered load_unfinished(Connection& connection);
// Leaves out a damaged game or tournament, and logs it.
Loaded load_wanted(Connection& connection, const Wanted& wanted);

}  // namespace inarow::sqlite
