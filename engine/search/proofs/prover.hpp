// Proves forced wins by fours, threes and other threats, with a depth-first proof-number search (df-pn).
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/hashing/transposition_table.hpp"
#include "engine/search/limits/budget_tracker.hpp"
#include "engine/search/moves/move_generation.hpp"
#include "engine/search/position/board.hpp"

namespace inarow::search {

struct Proof {
  std::optional<Point> winning_move;
  // With no winning move: every attack that the prover knows was refuted, so more time would not help.
  bool exhausted = false;
};

// Every attacking move must leave a win by fours should the defender pass. The defender then tries each
// cell that could spoil that win, counter-fours included; anywhere else it still works. So attacks may be
// left out, but a defence never is, and a proof is certain.
class Prover {
 public:
  // The attacker is to move, in a game that is not over. The board is left as it was.
  Proof prove(Board& board, Side attacker, BudgetTracker& budget);

  // The same, spending no more than `max_nodes` of the budget.
  Proof prove_within(std::int64_t max_nodes, Board& board, Side attacker, BudgetTracker& budget);

 private:
  static constexpr int max_ply = 80;
  static constexpr std::size_t table_slots = std::size_t{1} << 19U;
  static constexpr std::uint32_t infinity = 1U << 30U;

  // Estimates of the nodes still needed to prove, and to disprove, that the side to move reaches its goal:
  // a win for the attacker, an escape for the defender. One is 0 exactly when the other is infinite.
  struct ProofNumbers {
    std::uint32_t proof = 1;
    std::uint32_t disproof = 1;
  };
  static constexpr ProofNumbers proven{0, infinity};
  static constexpr ProofNumbers disproven{infinity, 0};

  // What a node is for the side to move, before any of its children is searched.
  enum class Expansion : std::uint8_t { succeeds, fails, has_moves };

  struct Child {
    Point move = no_point;
    ProofNumbers numbers;
  };
  struct Selection {
    ProofNumbers parent = disproven;
    Child* most_proving = nullptr;
    std::uint32_t second_best_proof = infinity;
  };

  ProofNumbers search(Side side, int ply, ProofNumbers thresholds);
  Expansion expand_attacker(int ply);
  Expansion expand_defender();
  bool generate_zone_defences();
  void create_children(Side side, std::vector<Child>& children);
  static Selection select_child(std::vector<Child>& children);
  ProofNumbers search_children(Side side, int ply, ProofNumbers thresholds);
  [[nodiscard]] std::uint64_t table_key(std::uint64_t position_key) const;

  // These hold for one call of `prove`.
  Board* board_ = nullptr;
  BudgetTracker* budget_ = nullptr;
  Side attacker_ = Side::x;
  Point root_move_ = no_point;

  TranspositionTable<ProofNumbers, table_slots> table_;

  // These are members only to save allocations.
  std::array<std::vector<Child>, max_ply> children_;
  std::vector<ScoredMove> moves_;  // of the node expanded last
  std::vector<Point> zone_;
};

}  // namespace inarow::search
