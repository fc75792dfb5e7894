// History queries, none of which slows as games pile up.
#pragma once

#include "server/play/ports/history.hpp"
#include "server/store/database.hpp"

namespace inarow {

// Every state is as last committed, but a list holds only games that have been filed.
GamePage find_games(Database& database, const GameQuery& query);
std::vector<Leader> find_leaders(Database& database, const LeaderboardQuery& query);
ResultPage find_results(Database& database, TournamentId tournament, std::int64_t after);

}  // namespace inarow
