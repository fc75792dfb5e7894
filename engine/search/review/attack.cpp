#include "engine/search/review/attack.hpp"

#include <algorithm>

#include "engine/search/moves/move_ordering.hpp"

namespace inarow::search {
namespace {

constexpr int max_proofs = 5;
constexpr int max_blocks_in_a_row = 6;
// A forcing move takes several proofs to judge, so among so many of the likeliest it waits for the quiet
// ones.
constexpr std::ptrdiff_t likeliest_moves = 16;
constexpr int moves_listed_per_node = 4;

class Attacker {
 public:
  Attacker(Board& board, Side side, Prover& prover, BudgetTracker& budget, std::int64_t nodes_per_proof)
      : board_(board), side_(side), prover_(prover), budget_(budget), nodes_per_proof_(nodes_per_proof) {}

  Attack attack(int blocks_made) {
    if (board_.free_cells() == 0) return {.repelled = true};
    const Proof proof = prover_.prove_within(nodes_per_proof_, board_, side_, budget_);
    if (proof.winning_move || budget_.expired()) return {.winning_move = proof.winning_move};
    if (!must_defend(board_, side_)) return {.repelled = true};
    return blocks_made < max_blocks_in_a_row ? try_blocks(blocks_made) : Attack{};
  }

 private:
  enum class Defence : std::uint8_t { holds, loses, unknown };

  Attack try_blocks(int blocks_made) {
    bool repelled = true;
    for (const Point block : candidate_moves(board_, side_, budget_)) {
      place(block, side_);
      // A four that blocks nothing is the prover's business.
      const Defence defence = must_defend(board_, side_) ? Defence::holds : defend(blocks_made + 1);
      board_.undo();
      if (defence == Defence::loses) return {.winning_move = block};
      if (budget_.expired()) return {};
      repelled = repelled && defence == Defence::holds;
    }
    return {.repelled = repelled};
  }

  Defence defend(int blocks_made) {
    const std::vector<Point> moves = candidate_moves(board_, other(side_), budget_);
    Defence defence = moves.empty() ? Defence::holds : Defence::loses;
    for (const Point move : moves) {
      if (budget_.expired()) return Defence::unknown;
      place(move, other(side_));
      const Attack next = attack(blocks_made);
      board_.undo();
      if (next.repelled) return Defence::holds;
      if (!next.winning_move) defence = Defence::unknown;
    }
    return defence;
  }

  void place(Point move, Side side) {
    budget_.count_node();
    board_.place(move, side);
  }

  Board& board_;
  Side side_;
  Prover& prover_;
  BudgetTracker& budget_;
  std::int64_t nodes_per_proof_;
};

}  // namespace

Attack attack(Board& board, Side side, Prover& prover, BudgetTracker& budget, std::int64_t nodes_per_proof) {
  BudgetTracker part = budget.with_node_limit(max_proofs * nodes_per_proof);
  return Attacker(board, side, prover, part, nodes_per_proof).attack(0);
}

Attack attack_after(Point move, Board& board, Side side, Prover& prover, BudgetTracker& budget,
                    std::int64_t nodes_per_proof) {
  budget.count_node();
  board.place(move, side);
  const Attack result = attack(board, other(side), prover, budget, nodes_per_proof);
  board.undo();
  return result;
}

std::vector<Point> candidate_moves(const Board& board, Side side, BudgetTracker& budget) {
  const bool threatened = must_defend(board, side);
  std::vector<ScoredMove> moves;
  if (threatened) generate_defences(board, side, moves);
  if (moves.empty()) {
    generate_all_moves(board, side, moves);
    budget.charge(std::ssize(moves) / moves_listed_per_node);
    // With no defence left, one legal move stands for all.
    if (threatened) keep_best(moves, 1);
  }
  std::vector<Point> points = best_points(moves, moves.size());
  std::stable_partition(points.begin(), points.begin() + std::min(likeliest_moves, std::ssize(points)),
                        [&](Point point) { return board.threat(point, side) < first_forcing_threat; });
  return points;
}

}  // namespace inarow::search
