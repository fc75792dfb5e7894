// Who stands better in a position, by alpha-beta. This is never a proof.
#pragma once

#include <optional>

#include "engine/search/alpha_beta/alpha_beta.hpp"
#include "engine/search/limits/budget_tracker.hpp"
#include "engine/search/position/board.hpp"

namespace inarow::search {

struct Estimate {
  int x_advantage = 0;        // on the scale of score.hpp
  std::optional<Point> move;  // a legal one, if any was worth searching
};

// The side is to move. With no budget left this is the static evaluation. The board is left as it was.
Estimate estimate(Board& board, Side side, AlphaBeta& alpha_beta, BudgetTracker& budget);

}  // namespace inarow::search
