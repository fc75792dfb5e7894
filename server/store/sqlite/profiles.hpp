// Reads what a player's page shows: who they are, their results, and their ratings with ranks.
#pragma once

#include "server/store/sqlite/current_games.hpp"
#include "server/store/sqlite/rankings.hpp"

namespace inarow::sqlite {

Profile find_profile(CurrentGames& games, Rankings& rankings, PlayerId id, std::int64_t unix_ms);

}  // namespace inarow::sqlite
