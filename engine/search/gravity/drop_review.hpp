// The review of a game and the analysis of a position, under gravity.
#pragma once

#include <span>
#include <vector>

#include "engine/search/gravity/drop_search.hpp"
#include "engine/search/gravity/four_solver.hpp"
#include "engine/search/review/review.hpp"

namespace inarow::search {

// Backwards from the end, so that each position profits by what the later ones left in the solver's table.
// `holds` lists only drops that are proven not to lose.
std::vector<Review> review_by_solver(std::span<const Cell> moves, FourSolver& solver, BudgetTracker& tracker);

// Backwards from the end, while the budget lasts. Each position, and each drop tried for `holds`, gets the
// same search, so that one which holds is not refuted in the review of a game that plays it.
std::vector<Review> review_by_search(const Rules& rules, std::span<const Cell> moves, DropSearch& search,
                                     BudgetTracker& tracker);

// `solver` is null where the rules do not fit it.
Analysis analyse_drops(const Rules& rules, std::span<const Cell> moves, FourSolver* solver,
                       DropSearch& search, BudgetTracker& tracker);

}  // namespace inarow::search
