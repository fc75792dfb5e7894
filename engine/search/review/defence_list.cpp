#include "engine/search/review/defence_list.hpp"

#include <algorithm>

#include "engine/search/review/attack.hpp"

namespace inarow::search {
namespace {

constexpr std::size_t max_holding_moves = 12;
constexpr std::int64_t nodes_per_new_table = 1000;

}  // namespace

DefenceList::DefenceList(Board& board, Side side, std::optional<Cell> known_to_lose, BudgetTracker& budget)
    : board_(board), side_(side), untried_(candidate_moves(board, side, budget)) {
  if (known_to_lose) std::erase(untried_, board.grid().point_of(*known_to_lose));
  std::ranges::reverse(untried_);
}

bool DefenceList::wants_more() const { return !untried_.empty() && holding_.size() < max_holding_moves; }

void DefenceList::refute(Prover& prover, BudgetTracker& budget, std::int64_t nodes_per_proof) {
  while (wants_more() && !budget.expired() &&
         attack_after(untried_.back(), board_, side_, prover, budget, nodes_per_proof).winning_move) {
    untried_.pop_back();
  }
}

bool DefenceList::try_next(BudgetTracker& budget, std::int64_t nodes_per_proof) {
  if (!wants_more() || budget.expired()) return false;
  const Point move = untried_.back();
  untried_.pop_back();
  Prover prover;
  budget.charge(nodes_per_new_table);
  const Attack trial = attack_after(move, board_, side_, prover, budget, nodes_per_proof);
  if (trial.repelled) holding_.push_back(board_.grid().cell_of(move));
  if (!trial.repelled && !trial.winning_move) has_doubtful_ = true;
  return true;
}

bool DefenceList::retry_next(Prover& prover, BudgetTracker& budget, std::int64_t nodes_per_proof) {
  if (retried_ == holding_.size() || budget.expired()) return false;
  const Point move = board_.grid().point_of(holding_[retried_]);
  if (attack_after(move, board_, side_, prover, budget, nodes_per_proof).winning_move) {
    holding_.erase(holding_.begin() + static_cast<std::ptrdiff_t>(retried_));
  } else {
    ++retried_;
  }
  return true;
}

}  // namespace inarow::search
