// The search that picks a move on a large board: selective, iteratively deepened alpha-beta.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/alpha_beta/score.hpp"
#include "engine/search/hashing/transposition_table.hpp"
#include "engine/search/limits/budget_tracker.hpp"
#include "engine/search/moves/move_generation.hpp"
#include "engine/search/position/board.hpp"

namespace inarow::search {

// Its scores are estimates, even the decisive ones, since it skips moves: only the prover proves.
class AlphaBeta {
 public:
  // Brings the best of `root_moves`, which must not be empty, to the front, and returns the score of the
  // last whole iteration. Of equal moves the earlier is kept. The board is left as it was.
  // Precondition: the side cannot win in one.
  int search(Board& board, Side side, std::vector<Point>& root_moves, BudgetTracker& budget);

 private:
  static constexpr int max_ply = 100;
  static constexpr std::size_t table_slots = std::size_t{1} << 20U;

  enum class Bound : std::uint8_t { upper, exact, lower };
  struct TableEntry {
    std::int16_t score;
    std::int16_t move;
    std::int16_t depth;
    Bound bound;
  };
  struct Node {
    Side side;
    int ply;    // from the root
    int depth;  // left to search, in fractions of a ply
    int alpha;
    int beta;
    bool after_null_move = false;
  };
  struct ChildSearch {
    Point move;
    int depth_cost;
    int reduction;
    bool is_first;
  };
  struct BestMove {
    int score = -win_score;
    Point move = no_point;  // unless one beat alpha
  };

  // Once the budget has expired, the scores that these return mean nothing, and are never stored.
  int aspiration_search(Side side, int depth, int last_score, std::vector<Point>& root_moves);
  int search_root(Node node, std::vector<Point>& root_moves);
  int search_node(Node node);
  int search_child(const Node& node, ChildSearch child);
  std::optional<int> prune_node(const Node& node, int static_score);
  std::optional<int> try_null_move(const Node& node);
  BestMove search_moves(Node node, Point table_move, int static_score);

  [[nodiscard]] std::optional<int> immediate_result(const Node& node) const;
  [[nodiscard]] bool faces_open_three(const Node& node) const;
  int prioritise(const Node& node, Point table_move, std::vector<ScoredMove>& moves) const;
  static std::optional<int> table_cutoff(const TableEntry& entry, const Node& node);
  void store(std::uint64_t key, const Node& node, BestMove best);

  // These hold for one call of `search`.
  Board* board_ = nullptr;
  BudgetTracker* budget_ = nullptr;
  std::array<Point, max_ply> killers_{};

  TranspositionTable<TableEntry, table_slots> table_;
  std::array<std::vector<ScoredMove>, max_ply> moves_;  // by ply, to save allocations
};

}  // namespace inarow::search
