// The index or chain that gives a list's games in order.
#pragma once

#include "server/play/ports/history.hpp"
#include "server/store/sqlite/current_games.hpp"

namespace inarow::sqlite {

// As `CurrentGames::walk_list`.
void walk_list(CurrentGames& games, tables::ReadFailures& failures, const GameQuery& query,
               const tables::VisitGame& visit);

}  // namespace inarow::sqlite
