// Finds players for the server's owner.
#pragma once

#include "server/play/ports/history.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

// A search by name reads every player's.
PlayerPage search_players(Connection& connection, const PlayerQuery& query);

}  // namespace inarow::sqlite
