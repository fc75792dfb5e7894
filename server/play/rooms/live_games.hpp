// Picks the games that are worth watching just now.
#pragma once

#include <vector>

#include "server/play/rooms/rooms.hpp"

namespace inarow {

// Of the games whose players are both here and that have not gone quiet: the lively first, then those with a
// person in them, then the newest.
std::vector<GameId> pick_live_games(Rooms& rooms, std::int64_t unix_ms, std::size_t limit);

}  // namespace inarow
