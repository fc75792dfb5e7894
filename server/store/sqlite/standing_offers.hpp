// Finds the games that hold a player's challenges and rematch offers.
#pragma once

#include <set>

#include "server/store/sqlite/current_games.hpp"

namespace inarow::sqlite {

// All by the player, all challenges to them, and the newest few of the rematch offers to them.
std::set<GameNumber> games_with_offers_of(CurrentGames& games, PlayerNumber player);

}  // namespace inarow::sqlite
