#include "engine/search/review/defence_list.hpp"

#include <utility>

#include "engine/search/moves/move_ordering.hpp"

namespace inarow::search {
namespace {

constexpr std::size_t max_holding_moves = 12;

}  // namespace

DefenceList::DefenceList(const Board& board, Side side, std::optional<Cell> known_to_lose) : side_(side) {
  std::vector<ScoredMove> moves;
  if (must_defend(board, side)) {
    generate_defences(board, side, moves);
  } else {
    generate_all_moves(board, side, moves);
  }
  sort_moves(moves);
  for (const ScoredMove move : moves) {
    const Cell cell = board.grid().cell_of(move.point);
    if (cell != known_to_lose) defences_.push_back({cell});
  }
}

void DefenceList::refute(Board& board, Prover& prover, BudgetTracker& budget, std::int64_t nodes_per_proof) {
  std::vector<Defence> kept;
  for (Defence defence : defences_) {
    if (!defence.safe && kept.size() < max_holding_moves && !budget.expired()) {
      board.place(board.grid().point_of(defence.cell), side_);
      const Proof proof = prover.prove_within(nodes_per_proof, board, other(side_), budget);
      board.undo();
      if (proof.winning_move) continue;
      defence.safe = proof.exhausted;
      if (!budget.expired()) defence.searched = true;
    }
    kept.push_back(defence);
  }
  defences_ = std::move(kept);
}

std::vector<Cell> DefenceList::holding_moves() const {
  std::vector<Cell> cells;
  for (const Defence& defence : defences_) {
    if (defence.searched) cells.push_back(defence.cell);
  }
  return cells;
}

}  // namespace inarow::search
