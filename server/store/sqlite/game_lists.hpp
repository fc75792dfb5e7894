// The index or chain that gives a list's games in order.
#pragma once

#include <functional>

#include "server/play/ports/history.hpp"
#include "server/store/sqlite/current_games.hpp"
#include "server/store/sqlite/read_failures.hpp"

namespace inarow::sqlite {

// Is given the game's row if the list holds it and it can be read. Returns whether to go on.
using VisitGame = std::function<bool(GameNumber, const GameRow*)>;

// Visits the games of the query's list, in its order and from its cursor. It takes the shortest index or
// chain that holds them all, and so may come across other games too.
void walk_list(CurrentGames& games, ReadFailures& failures, const GameQuery& query, const VisitGame& visit);

}  // namespace inarow::sqlite
