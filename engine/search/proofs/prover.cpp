#include "engine/search/proofs/prover.hpp"

#include <algorithm>

#include "engine/search/hashing/splitmix.hpp"
#include "engine/search/moves/move_ordering.hpp"
#include "engine/search/proofs/win_by_fours.hpp"

namespace inarow::search {
namespace {

constexpr std::size_t max_attacks = 40;

// A first estimate of the nodes needed to win after an attacking move: the more forcing, the fewer.
std::uint32_t initial_cost_of_attack(Threat threat) {
  constexpr std::uint32_t double_threat = 2;
  constexpr std::uint32_t single_threat = 4;
  constexpr std::uint32_t quiet_move = 10;
  if (threat >= Threat::four_closed_three || threat == Threat::double_three) return double_threat;
  return threat >= Threat::open_three ? single_threat : quiet_move;
}

}  // namespace

Proof Prover::prove(Board& board, Side attacker, BudgetTracker& budget) {
  board_ = &board;
  budget_ = &budget;
  attacker_ = attacker;
  const ProofNumbers root = search(attacker, 0, {infinity, infinity});
  if (root.proof == 0) return {.winning_move = root_move_};
  return {.exhausted = root.disproof == 0};
}

Proof Prover::prove_within(std::int64_t max_nodes, Board& board, Side attacker, BudgetTracker& budget) {
  BudgetTracker part = budget.with_node_limit(max_nodes);
  return prove(board, attacker, part);
}

// A position's numbers depend on who attacks, and the table serves both sides.
std::uint64_t Prover::table_key(std::uint64_t position_key) const {
  constexpr std::uint64_t o_attacks = splitmix(0);
  return attacker_ == Side::x ? position_key : position_key ^ o_attacks;
}

// Returns once the node is settled, either number reaches its threshold, or the budget expires.
Prover::ProofNumbers Prover::search(Side side, int ply, ProofNumbers thresholds) {
  ProofNumbers numbers;
  switch (side == attacker_ ? expand_attacker(ply) : expand_defender()) {
    case Expansion::has_moves: numbers = search_children(side, ply, thresholds); break;
    case Expansion::fails: numbers = disproven; break;
    case Expansion::succeeds:
      // The search for fours may have been cut short, and then the defender has not escaped.
      if (side != attacker_ && budget_->expired()) return {};
      numbers = proven;
      break;
  }
  table_.store(table_key(board_->key(side)), numbers);
  return numbers;
}

Prover::Expansion Prover::expand_attacker(int ply) {
  if (const auto win = find_win_by_fours(*board_, attacker_, *budget_)) {
    if (ply == 0) root_move_ = win->move;
    return Expansion::succeeds;
  }
  const bool has_room_for_reply = ply + 1 < max_ply;
  if (!has_room_for_reply || board_->threats().count(other(attacker_), Threat::five) > 1) {
    return Expansion::fails;
  }
  generate_moves(*board_, attacker_, Threat::closed_three, moves_);
  keep_best(moves_, max_attacks);
  return Expansion::has_moves;
}

Prover::Expansion Prover::expand_defender() {
  const ThreatSets& threats = board_->threats();
  const Side defender = other(attacker_);
  const int attacker_fives = threats.count(attacker_, Threat::five);
  if (threats.can_make(defender, Threat::five)) return Expansion::succeeds;
  if (board_->has_only_fouls(defender)) return Expansion::succeeds;
  if (attacker_fives > 1) return Expansion::fails;
  if (attacker_fives == 0 && threats.can_make(defender, Threat::open_four)) return Expansion::succeeds;

  if (must_defend(*board_, defender)) {
    generate_defences(*board_, defender, moves_);
  } else if (!generate_zone_defences()) {
    return Expansion::succeeds;
  }
  sort_moves(moves_);
  return Expansion::has_moves;
}

// Lets the defender pass, and lists the cells that could spoil the win by fours that follows.
// Returns false if none follows: the attacker's last move was no threat.
bool Prover::generate_zone_defences() {
  zone_.clear();
  if (!find_win_by_fours(*board_, attacker_, *budget_, &zone_)) return false;
  std::ranges::sort(zone_);
  zone_.erase(std::unique(zone_.begin(), zone_.end()), zone_.end());
  moves_.clear();
  for (const Point point : zone_) moves_.push_back({point, board_->move_priority(point, other(attacker_))});
  drop_forbidden(*board_, other(attacker_), moves_);
  return true;
}

void Prover::create_children(Side side, std::vector<Child>& children) {
  const auto key_after = [&](ScoredMove move) { return table_key(board_->key_after(move.point, side)); };
  for (const ScoredMove move : moves_) table_.prefetch(key_after(move));
  children.clear();
  for (const ScoredMove move : moves_) {
    ProofNumbers numbers;
    if (const ProofNumbers* stored = table_.find(key_after(move))) {
      numbers = *stored;
    } else if (side == attacker_) {
      numbers.disproof = initial_cost_of_attack(board_->threat(move.point, side));
    }
    children.push_back({move.point, numbers});
  }
}

// The side to move needs the opponent to fail in one child, and fails only if the opponent succeeds in all.
// So its proof number is the children's least disproof number, and its disproof number their proofs' sum.
Prover::Selection Prover::select_child(std::vector<Child>& children) {
  Selection selection;
  ProofNumbers& parent = selection.parent;
  for (Child& child : children) {
    parent.disproof = std::min(parent.disproof + child.numbers.proof, infinity - 1);
    if (child.numbers.disproof < parent.proof) {
      selection.second_best_proof = parent.proof;
      parent.proof = child.numbers.disproof;
      selection.most_proving = &child;
    } else {
      selection.second_best_proof = std::min(selection.second_best_proof, child.numbers.disproof);
    }
  }
  return selection;
}

Prover::ProofNumbers Prover::search_children(Side side, int ply, ProofNumbers thresholds) {
  std::vector<Child>& children = children_[ply];
  create_children(side, children);
  while (true) {
    const auto [numbers, child, second_best] = select_child(children);
    if (child == nullptr) return disproven;
    if (numbers.proof == 0) {
      if (ply == 0) root_move_ = child->move;
      return proven;
    }
    if (numbers.proof >= thresholds.proof || numbers.disproof >= thresholds.disproof) return numbers;
    if (budget_->expired()) return numbers;

    // The 1 + ε trick: going half again past the second best saves switching back and forth.
    const ProofNumbers child_thresholds{
        .proof = thresholds.disproof - numbers.disproof + child->numbers.proof,
        .disproof = std::min(thresholds.proof, second_best + second_best / 2 + 1)};
    budget_->count_node();
    board_->place(child->move, side);
    child->numbers = search(other(side), ply + 1, child_thresholds);
    board_->undo();
  }
}

}  // namespace inarow::search
