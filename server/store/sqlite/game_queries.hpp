// Finds one game, or one page of a list of games, at a cost that does not grow as games pile up.
#pragma once

#include "server/play/ports/history.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

// Every state is as last committed, but a list holds only games that compaction has seen.
GamePage find_games(Connection& connection, const GameQuery& query);

}  // namespace inarow::sqlite
