// The move of a level that looks ahead: a proven win if there is one, or else alpha-beta's choice.
#pragma once

#include <cstdint>

#include "engine/search/alpha_beta/alpha_beta.hpp"
#include "engine/search/evaluation/window_scores.hpp"
#include "engine/search/limits/budget_tracker.hpp"
#include "engine/search/position/board.hpp"
#include "engine/search/proofs/prover.hpp"

namespace inarow::search {

// The budget alone sets its strength: with none left, this is medium's move or a win that needs no search.
// Precondition: `scores` and `board` show the same position, in which there is no `win_or_block`.
Cell searched_move(const WindowScores& scores, Board& board, Prover& prover, AlphaBeta& alpha_beta,
                   BudgetTracker& budget, std::uint64_t seed);

}  // namespace inarow::search
