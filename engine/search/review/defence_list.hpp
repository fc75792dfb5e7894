// The moves of one position that are not yet proven to lose.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/limits/budget_tracker.hpp"
#include "engine/search/position/board.hpp"
#include "engine/search/proofs/prover.hpp"

namespace inarow::search {

// A move leaves the list only by a proof, so an empty list proves the position lost.
class DefenceList {
 public:
  // Precondition: the side, which is to move, cannot win in one.
  DefenceList(const Board& board, Side side, std::optional<Cell> known_to_lose);

  // Gives the prover up to `nodes_per_proof` against each move, likeliest first, until enough have held.
  // `board` must show the same position as at first.
  void refute(Board& board, Prover& prover, BudgetTracker& budget, std::int64_t nodes_per_proof);

  [[nodiscard]] bool empty() const { return defences_.empty(); }

  // The moves that a whole attempt at a proof failed to refute.
  [[nodiscard]] std::vector<Cell> holding_moves() const;

 private:
  struct Defence {
    Cell cell;
    bool searched = false;
    bool safe = false;  // from every attack that the prover knows, so not worth another attempt
  };

  Side side_;
  std::vector<Defence> defences_;
};

}  // namespace inarow::search
