// The exact solver for four in a row under gravity: win, draw or loss, but not how soon.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/gravity/bounds_table.hpp"
#include "engine/search/gravity/four_board.hpp"
#include "engine/search/gravity/opening_book.hpp"
#include "engine/search/gravity/verdict.hpp"
#include "engine/search/limits/budget_tracker.hpp"

namespace inarow::search {

// For rules that `FourBoard::fits`, and positions in which the game is not over.
class FourSolver {
 public:
  // So many positions count as one node of a budget, since they take about as long as one of the other
  // searches.
  static constexpr int positions_per_node = 4;

  struct Options {
    int bucket_bits = 19;  // 16 MB
    bool use_book = true;
  };

  FourSolver(const Rules& rules, Options options);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const FourBoard& board() const { return board_; }
  [[nodiscard]] std::int64_t nodes_searched() const { return positions_ / positions_per_node; }

  // Blank if the budget runs out first. The book answers whatever the budget.
  Verdict solve(const FourPosition& position, BudgetTracker& tracker);

  // Whether this drop gets the side to move `goal` or better, unless the budget runs out first.
  std::optional<bool> keeps(const FourPosition& position, int col, Value goal, BudgetTracker& tracker);

 private:
  // A position in which the side to move cannot win at once, with the threats that it faces.
  struct Node {
    FourPosition position;
    CellBits threats;
  };
  struct Child;

  [[nodiscard]] Node node_of(const FourPosition& position) const;
  [[nodiscard]] CellBits wins_in_one(const FourPosition& position) const;
  [[nodiscard]] CellBits safe_moves(const Node& node) const;
  [[nodiscard]] bool is_held_below(const Node& node, Value goal) const;
  [[nodiscard]] int promise(const Node& node, CellBits move, const Node& child) const;
  [[nodiscard]] CellBits table_key(const FourPosition& position) const;
  [[nodiscard]] Bounds known_bounds(const FourPosition& position, CellBits key) const;
  bool reaches(const Node& node, Value goal);
  CellBits move_reaching(const Node& node, CellBits moves, Value goal);

  Rules rules_;
  FourBoard board_;
  BoundsTable table_;
  const OpeningBook* book_;
  std::vector<CellBits> columns_;  // from the centre outwards
  std::array<int, 64> lines_through_{};
  BudgetTracker* tracker_ = nullptr;
  std::int64_t positions_ = 0;
};

}  // namespace inarow::search
