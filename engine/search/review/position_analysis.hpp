// The analysis of one position on a board too large to solve.
#pragma once

#include "engine/search/alpha_beta/alpha_beta.hpp"
#include "engine/search/evaluation/window_scores.hpp"
#include "engine/search/limits/budget_tracker.hpp"
#include "engine/search/position/board.hpp"
#include "engine/search/proofs/prover.hpp"
#include "engine/search/review/review.hpp"

namespace inarow::search {

// Its line is one move at most, and it leaves some of the budget for the caller to lengthen that.
// Precondition: `scores` and `board` show the same position, in a game that is not over.
Analysis analyse_position(const WindowScores& scores, Board& board, Prover& prover, AlphaBeta& alpha_beta,
                          BudgetTracker& budget);

}  // namespace inarow::search
