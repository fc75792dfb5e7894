// Finds one game, or one page of a list of games, at a cost that does not grow as games pile up.
#pragma once

#include "server/play/ports/history.hpp"
#include "server/store/sqlite/current_games.hpp"
#include "server/store/sqlite/read_failures.hpp"

namespace inarow::sqlite {

// A list leaves out a damaged game.
GamePage find_games(CurrentGames& games, ReadFailures& failures, const GameQuery& query);
ExportPage find_export(CurrentGames& games, ReadFailures& failures, TournamentId tournament,
                       std::int64_t after);

}  // namespace inarow::sqlite
