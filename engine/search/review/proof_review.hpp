// The review of a game on a board too large to solve, which says only what the prover can prove.
#pragma once

#include <span>
#include <vector>

#include "engine/search/limits/budget.hpp"
#include "engine/search/position/board.hpp"
#include "engine/search/review/review.hpp"

namespace inarow::search {

// Spends at most a fixed amount of work, or the budget if that is less. Nothing that `board` was used for
// before makes a difference.
std::vector<Review> review_by_proofs(const Rules& rules, std::span<const Cell> moves, Board& board,
                                     Budget budget);

}  // namespace inarow::search
