// The moves of one position that are not yet proven to lose.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/limits/budget_tracker.hpp"
#include "engine/search/position/board.hpp"
#include "engine/search/proofs/prover.hpp"

namespace inarow::search {

// Each call must find `board` showing the same position, and leaves it so.
class DefenceList {
 public:
  // Precondition: the game is not over, and the side, which is to move, cannot win in one.
  DefenceList(Board& board, Side side, std::optional<Cell> known_to_lose, BudgetTracker& budget);

  // Strikes out moves, likeliest first, until one withstands the attack.
  void refute(Prover& prover, BudgetTracker& budget, std::int64_t nodes_per_proof);

  // Gives the next move its last trial, against a prover with an empty table: it loses, holds or stays in
  // doubt. Returns false if no move is left to try, or enough hold.
  bool try_next(BudgetTracker& budget, std::int64_t nodes_per_proof);

  // Attacks once more the next of the moves that hold. Returns false if none is left.
  bool retry_next(Prover& prover, BudgetTracker& budget, std::int64_t nodes_per_proof);

  // A proof that the position is lost.
  [[nodiscard]] bool all_lose() const { return untried_.empty() && holding_.empty() && !has_doubtful_; }

  [[nodiscard]] const std::vector<Cell>& holding_moves() const { return holding_; }

 private:
  [[nodiscard]] bool wants_more() const;

  Board& board_;
  Side side_;
  std::vector<Point> untried_;  // the likeliest last
  std::vector<Cell> holding_;
  std::size_t retried_ = 0;  // so many of those, from the first
  bool has_doubtful_ = false;
};

}  // namespace inarow::search
