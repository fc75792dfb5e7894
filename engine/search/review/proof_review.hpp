// The review of a game on a board too large to solve, which says only what the prover can prove.
#pragma once

#include <span>
#include <vector>

#include "engine/search/limits/budget_tracker.hpp"
#include "engine/search/position/board.hpp"
#include "engine/search/proofs/prover.hpp"
#include "engine/search/review/review.hpp"

namespace inarow::search {

// Works from the end of the game backwards, in rounds that allow each proof more nodes, until the budget
// expires or the last round is done.
std::vector<Review> review_by_proofs(const Rules& rules, std::span<const Cell> moves, Board& board,
                                     Prover& prover, BudgetTracker& budget);

}  // namespace inarow::search
