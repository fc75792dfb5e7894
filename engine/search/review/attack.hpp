// The review's attempt to win a position, which unlike the prover's is not put off by a forcing move.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/limits/budget_tracker.hpp"
#include "engine/search/position/board.hpp"
#include "engine/search/proofs/prover.hpp"

namespace inarow::search {

// With neither, the attempt was cut short.
struct Attack {
  std::optional<Point> winning_move;
  bool repelled = false;
};

// Asks the prover. If that fails while the side faces a four or an open three, it also tries each block: that
// wins if every move after it loses, and is repelled only if one holds. It spends a few proofs' nodes at
// most. The side is to move, and the board is left as it was.
Attack attack(Board& board, Side side, Prover& prover, BudgetTracker& budget, std::int64_t nodes_per_proof);

// The same, by the opponent once the side has made this move, which must not win.
Attack attack_after(Point move, Board& board, Side side, Prover& prover, BudgetTracker& budget,
                    std::int64_t nodes_per_proof);

// Legal moves, likeliest first: if all these lose, so do the others. Empty only if no move is legal.
// Precondition: the side cannot win in one.
std::vector<Point> candidate_moves(const Board& board, Side side, BudgetTracker& budget);

}  // namespace inarow::search
