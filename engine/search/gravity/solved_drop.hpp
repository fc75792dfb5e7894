// How `hard` chooses a drop on the boards that the solver takes.
#pragma once

#include <cstdint>

#include "engine/search/gravity/drop_search.hpp"
#include "engine/search/gravity/four_solver.hpp"

namespace inarow::search {

// The solver says which drops keep the position's value, and the heuristic search chooses among them.
// `position` is the one on `board`.
int solved_drop(const DropBoard& board, const FourPosition& position, FourSolver& solver, DropSearch& search,
                BudgetTracker& tracker, std::uint64_t seed);

}  // namespace inarow::search
