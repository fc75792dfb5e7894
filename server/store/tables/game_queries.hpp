// Finds one game, or one page of a list of games, at a cost that does not grow as games pile up.
#pragma once

#include "server/play/ports/history.hpp"
#include "server/store/tables/current_games.hpp"
#include "server/store/tables/read_failures.hpp"

namespace inarow::tables {

// A page of huge games ends early, so that the next query does not wait long.
inline constexpr std::size_t max_moves_a_page = 30'000;

// A list leaves out a damaged game.
GamePage find_games(CurrentGames& games, ReadFailures& failures, const GameQuery& query);
ExportPage find_export(CurrentGames& games, ReadFailures& failures, TournamentId tournament,
                       std::int64_t after);

}  // namespace inarow::tables
