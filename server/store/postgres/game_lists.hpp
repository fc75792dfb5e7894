// The index that gives a list's games in order.
#pragma once

#include "server/store/postgres/connection.hpp"
#include "server/store/tables/current_games.hpp"

namespace inarow::postgres {

// As `tables::CurrentGames::walk_list`.
void walk_list(Connection& connection, tables::CurrentGames& games, const GameQuery& query,
               const tables::VisitGame& visit);

}  // namespace inarow::postgres
