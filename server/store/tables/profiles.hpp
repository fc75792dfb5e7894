// Reads what a player's page shows: who they are, their results, and their ratings with ranks.
#pragma once

#include "server/store/tables/current_games.hpp"
#include "server/store/tables/rankings.hpp"

namespace inarow::tables {

Profile find_profile(CurrentGames& games, Rankings& rankings, PlayerId id, std::int64_t unix_ms);

}  // namespace inarow::tables
