// What one position costs to search, so that a limit on positions can also bound the time on any board.
#pragma once

#include <cstddef>

#include <inarow/engine/rules.hpp>

namespace inarow::search {

// A generous estimate, as a multiple of the cost in gomoku on 15×15, after at most so many moves.
double node_cost(const Rules& rules, std::size_t moves);

}  // namespace inarow::search
