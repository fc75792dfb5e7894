// How much each level may search, whatever its budget.
#pragma once

#include <cstdint>

#include "engine/search/level.hpp"

namespace inarow::search {

std::int64_t nodes_per_move(Level level);

// For one of swap2's marks, or its choice.
std::int64_t nodes_per_opening(Level level);

// On a solved board: whether the level plays this move perfectly, and not as `medium` would.
bool asks_solver(Level level, std::uint64_t seed);

}  // namespace inarow::search
