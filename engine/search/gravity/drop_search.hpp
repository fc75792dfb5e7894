// The heuristic search under gravity, for any board, k and rule: iteratively deepened alpha-beta.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/gravity/drop_board.hpp"
#include "engine/search/gravity/verdict.hpp"
#include "engine/search/limits/budget_tracker.hpp"

namespace inarow::search {

struct DropEstimate {
  std::optional<Value> value;  // only where proven, given that no better column was left out
  int score = 0;               // for the side to move, on the scale of alpha_beta/score.hpp
  std::vector<int> line;       // the expected play, never empty

  [[nodiscard]] int col() const { return line.front(); }
  [[nodiscard]] Verdict verdict() const {
    return {value, value > Value::loss ? std::optional(col()) : std::nullopt};
  }
};

// It keeps nothing from one search to the next but its count of nodes.
class DropSearch {
 public:
  // The best of these columns, of which the first is the answer if there is no time at all. Of the wins that
  // it sees it takes the quickest, and of losses the slowest. A seed varies the choice among near equals.
  DropEstimate run(const DropBoard& board, std::vector<int> columns, BudgetTracker& tracker,
                   std::optional<std::uint64_t> seed = std::nullopt);

  // The same, of all the sensible columns, with at most so many of the budget's nodes.
  DropEstimate run_for(std::int64_t nodes, const DropBoard& board, BudgetTracker& tracker,
                       std::optional<std::uint64_t> seed = std::nullopt);

  [[nodiscard]] std::int64_t nodes_searched() const { return nodes_; }

 private:
  std::int64_t nodes_ = 0;
};

}  // namespace inarow::search
