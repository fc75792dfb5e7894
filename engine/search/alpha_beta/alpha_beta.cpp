#include "engine/search/alpha_beta/alpha_beta.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/search/alpha_beta/pruning.hpp"
#include "engine/search/moves/move_ordering.hpp"
#include "engine/search/proofs/win_by_fours.hpp"

namespace inarow::search {
namespace {

using pruning::one_ply;

constexpr int max_depth = 60 * one_ply;
constexpr std::size_t max_moves_per_node = 64;
constexpr int table_move_bonus = 30'000;  // more than any other priority

// The plies to the winning stone, counting the move that makes the threat.
constexpr int plies_by_five = 1;
constexpr int plies_by_open_four = 3;
constexpr int plies_by_double_three = 5;

// Whether a deeper iteration is unlikely to change the result.
bool is_final(int score, int depth, int free_cells) {
  constexpr int plies_lost_to_reductions = 8;
  if (depth > one_ply * (free_cells + plies_lost_to_reductions)) return true;
  // Forcing play is extended, so half the length of a win is depth enough to trust it.
  const int plies_to_end = win_score - std::abs(score);
  return is_decisive(score) && depth >= one_ply * plies_to_end / 2;
}

// One step of a selection sort. Most nodes end after a move or two, so sorting them all would be wasted.
ScoredMove pick_next(std::vector<ScoredMove>& moves, int tried) {
  const auto next = moves.begin() + tried;
  std::iter_swap(next, std::ranges::max_element(next, moves.end(), {}, &ScoredMove::priority));
  return *next;
}

}  // namespace

int AlphaBeta::search(Board& board, Side side, std::vector<Point>& root_moves, BudgetTracker& budget) {
  board_ = &board;
  budget_ = &budget;
  killers_ = {};
  int score = 0;
  for (int depth = one_ply; depth <= max_depth && !budget.expired(); depth += one_ply) {
    const int deeper_score = aspiration_search(side, depth, score, root_moves);
    if (budget.expired()) break;
    score = deeper_score;
    if (is_final(score, depth, board.free_cells())) break;
  }
  return score;
}

int AlphaBeta::aspiration_search(Side side, int depth, int last_score, std::vector<Point>& root_moves) {
  constexpr int full_margin = 2 * win_score;
  int margin = depth >= pruning::min_aspiration_depth ? pruning::first_aspiration_margin : full_margin;
  while (true) {
    const int alpha = std::max(last_score - margin, -win_score);
    const int beta = std::min(last_score + margin, win_score);
    const int score = search_root({side, 0, depth, alpha, beta}, root_moves);
    if ((score > alpha && score < beta) || margin >= full_margin || budget_->expired()) return score;
    margin *= pruning::aspiration_growth;
  }
}

// A move comes to the front only when its search has ended, so the first is the best known at any time.
int AlphaBeta::search_root(Node node, std::vector<Point>& root_moves) {
  int best = -win_score;
  for (auto move = root_moves.begin(); move != root_moves.end() && best < node.beta; ++move) {
    const int tried = static_cast<int>(move - root_moves.begin());
    // Root moves are never skipped, and are reduced as if they came half as late.
    const int reduction = pruning::late_move_reduction(node.depth, tried / 2, 0);
    const int score = search_child(node, {*move, one_ply, reduction, tried == 0});
    if (budget_->expired()) break;
    best = std::max(best, score);
    if (score > node.alpha) {
      node.alpha = score;
      std::rotate(root_moves.begin(), move, move + 1);
    }
  }
  return best;
}

int AlphaBeta::search_node(Node node) {
  if (budget_->expired()) return 0;
  if (const auto result = immediate_result(node)) return *result;

  // The block of a four is forced, so it costs no depth.
  if (board_->threats().can_make(other(node.side), Threat::five)) {
    const Point block = board_->threats().first(other(node.side), Threat::five);
    if (board_->is_forbidden(node.side, block)) return loss_at(node.ply + 1 + plies_by_five);
    return search_child(node, {.move = block, .depth_cost = 0, .reduction = 0, .is_first = true});
  }

  // Mate distance pruning: a win from here that was not immediate is too slow to beat alpha.
  if (node.alpha >= win_at(node.ply + plies_by_double_three)) return node.alpha;

  // A stored position was searched for a win by fours when it was first met.
  const std::uint64_t key = board_->key(node.side);
  Point table_move = no_point;
  if (const TableEntry* entry = table_.find(key)) {
    if (const auto score = table_cutoff(*entry, node)) return *score;
    table_move = entry->move;
  } else if (const auto win = find_win_by_fours(*board_, node.side, *budget_)) {
    return win_at(node.ply + win->plies);
  }

  const int static_score = std::clamp(board_->evaluate(node.side), -max_static_score, max_static_score);
  if (const auto score = prune_node(node, static_score)) return *score;

  BestMove best = search_moves(node, table_move, static_score);
  if (budget_->expired()) return 0;
  if (best.move == no_point) best.move = table_move;
  store(key, node, best);
  return best.score;
}

// Principal variation search: a later move must first beat alpha in a reduced, null-window search.
int AlphaBeta::search_child(const Node& node, ChildSearch child) {
  const int depth = node.depth - child.depth_cost;
  const auto score_at = [&](int child_depth, int beta) {
    return -search_node({other(node.side), node.ply + 1, child_depth, -beta, -node.alpha});
  };
  budget_->count_node();
  table_.prefetch(board_->key_after(child.move, node.side));
  board_->place(child.move, node.side);
  int score = 0;
  if (child.is_first) {
    score = score_at(depth, node.beta);
  } else {
    score = score_at(depth - child.reduction, node.alpha + 1);
    if (score > node.alpha && child.reduction > 0) score = score_at(depth, node.alpha + 1);
    if (score > node.alpha && score < node.beta) score = score_at(depth, node.beta);
  }
  board_->undo();
  return score;
}

// Scores a node without trying its moves: at the horizon, or where it stands far outside a null window.
std::optional<int> AlphaBeta::prune_node(const Node& node, int static_score) {
  // Against an open three the static score is unreliable, so the horizon is a ply further off.
  const bool threatened = faces_open_three(node);
  if (node.depth <= (threatened ? -one_ply : 0)) return static_score;

  const bool is_principal = node.beta - node.alpha > 1;
  if (threatened || is_principal || is_decisive(node.beta)) return std::nullopt;
  if (static_score - pruning::reverse_futility_margin(node.depth) >= node.beta) return static_score;
  if (static_score + pruning::razoring_margin(node.depth) <= node.alpha) return static_score;
  return static_score >= node.beta ? try_null_move(node) : std::nullopt;
}

// A spare stone all but never hurts, so a position that holds beta after a pass is good enough.
std::optional<int> AlphaBeta::try_null_move(const Node& node) {
  if (node.depth < pruning::min_null_move_depth || node.after_null_move) return std::nullopt;
  const int score = -search_node({.side = other(node.side),
                                  .ply = node.ply + 1,
                                  .depth = node.depth - pruning::null_move_cost(node.depth),
                                  .alpha = -node.beta,
                                  .beta = -node.alpha,
                                  .after_null_move = true});
  if (score < node.beta) return std::nullopt;
  return std::min(score, max_static_score);  // a win after an illegal pass is not a win
}

AlphaBeta::BestMove AlphaBeta::search_moves(Node node, Point table_move, int static_score) {
  const bool threatened = faces_open_three(node);
  std::vector<ScoredMove>& moves = moves_[node.ply];
  generate_moves(*board_, node.side, Threat::two, moves);
  if (moves.empty()) return {threatened ? loss_at(node.ply + 1 + plies_by_open_four) : static_score};
  const int top_priority = prioritise(node, table_move, moves);
  const int best_quiet_score = static_score + pruning::futility_margin(node.depth);

  BestMove best;
  const int count = static_cast<int>(std::min(moves.size(), max_moves_per_node));
  for (int tried = 0; tried < count && best.score < node.beta && !budget_->expired(); ++tried) {
    const auto [move, priority] = pick_next(moves, tried);
    const Threat threat = board_->threat(move, node.side);
    const int priority_gap = std::max(0, top_priority - priority);

    // Nothing is skipped until a move is found that does not lose.
    if (!is_loss(best.score)) {
      if (pruning::is_too_late(node.depth, tried, priority_gap)) break;
      const bool is_quiet = !threatened && threat < first_forcing_threat;
      if (is_quiet && best_quiet_score <= node.alpha) continue;
    }

    // Blocks are few, so none counts as late.
    const bool is_block = threatened && threat < Threat::four;
    const int reduction = pruning::late_move_reduction(node.depth, is_block ? 0 : tried, priority_gap);
    const int score =
        search_child(node, {move, pruning::depth_cost(threat, threatened), reduction, tried == 0});
    best.score = std::max(best.score, score);
    if (score > node.alpha) {
      node.alpha = score;
      best.move = move;
    }
  }
  if (best.score >= node.beta && !threatened) killers_[node.ply] = best.move;
  return best;
}

// The score of a node that the threats on the board settle, or that ends the game or the search's stack.
std::optional<int> AlphaBeta::immediate_result(const Node& node) const {
  const ThreatSets& threats = board_->threats();
  const Side opponent = other(node.side);
  if (threats.can_make(node.side, Threat::five)) return win_at(node.ply + plies_by_five);
  if (threats.count(opponent, Threat::five) > 1) return loss_at(node.ply + 1 + plies_by_five);
  if (board_->free_cells() == 0 || node.ply >= max_ply) return 0;
  if (threats.can_make(opponent, Threat::five)) return std::nullopt;
  if (threats.can_make(node.side, Threat::open_four)) return win_at(node.ply + plies_by_open_four);
  if (threats.can_make(node.side, Threat::double_three) && !board_->can_foul(node.side) &&
      !threats.can_make_any_four(opponent)) {
    return win_at(node.ply + plies_by_double_three);
  }
  return std::nullopt;
}

bool AlphaBeta::faces_open_three(const Node& node) const {
  return board_->threats().can_make(other(node.side), Threat::open_four);
}

// Adds the bonuses to the moves' priorities. Returns the highest before those of the table and the killer.
int AlphaBeta::prioritise(const Node& node, Point table_move, std::vector<ScoredMove>& moves) const {
  add_proximity_bonus(*board_, node.side, moves);
  const int top_priority = std::ranges::max(moves, {}, &ScoredMove::priority).priority;
  const Point killer = killers_[node.ply];
  for (ScoredMove& move : moves) {
    if (move.point == table_move) move.priority += table_move_bonus;
    if (move.point == killer) move.priority += pruning::killer_bonus;
  }
  return top_priority;
}

// The stored score, if it is outside the node's window. A win or a loss counts from any depth.
std::optional<int> AlphaBeta::table_cutoff(const TableEntry& entry, const Node& node) {
  const int score = score_from_table(entry.score, node.ply);
  const bool deep_enough = entry.depth >= node.depth;
  if (score >= node.beta && entry.bound != Bound::upper && (deep_enough || is_win(score))) return score;
  if (score <= node.alpha && entry.bound != Bound::lower && (deep_enough || is_loss(score))) return score;
  return std::nullopt;
}

void AlphaBeta::store(std::uint64_t key, const Node& node, BestMove best) {
  Bound bound = Bound::exact;
  if (best.score >= node.beta) bound = Bound::lower;
  if (best.score <= node.alpha) bound = Bound::upper;
  table_.store(key, {.score = static_cast<std::int16_t>(score_to_table(best.score, node.ply)),
                     .move = static_cast<std::int16_t>(best.move),
                     .depth = static_cast<std::int16_t>(node.depth),
                     .bound = bound});
}

}  // namespace inarow::search
