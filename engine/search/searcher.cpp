#include "engine/search/searcher.hpp"

#include <optional>

#include "engine/search/hashing/splitmix.hpp"
#include "engine/search/levels/heuristic_moves.hpp"
#include "engine/search/levels/local_move.hpp"
#include "engine/search/levels/searched_move.hpp"
#include "engine/search/review/exact_review.hpp"
#include "engine/search/review/proof_review.hpp"

namespace inarow::search {
namespace {

// One pass over such a board costs about as much as the server spends on a move anyway.
constexpr int max_quickly_scanned_size = 20;

// With room to spare, any first move near the centre is as good as another. So is any move in a dead draw.
bool needs_no_search(const Rules& rules, std::span<const Cell> moves, const WindowScores& scores) {
  return (moves.empty() && rules.size > 2 * rules.k) || scores.is_dead_draw();
}

}  // namespace

bool is_solved(const Rules& rules) { return rules.size <= SmallBoardSolver::max_quick_size; }

bool moves_at_once(const Rules& rules, Level level) { return level != Level::hard || is_solved(rules); }

struct Searcher::State {
  SmallBoardSolver& solver_for(const Rules& rules) {
    if (!solver || solver->rules() != rules) solver.emplace(rules);
    return *solver;
  }

  Board board;
  Prover prover;
  AlphaBeta alpha_beta;
  std::optional<SmallBoardSolver> solver;
};

Searcher::Searcher() : state_(std::make_unique<State>()) {}
Searcher::~Searcher() = default;

// The methods are tried from the cheapest up, and a level returns at the costliest that it may use.
Cell Searcher::choose(const Rules& rules, std::span<const Cell> moves, Level level, const Budget& budget,
                      std::uint64_t seed) {
  const std::uint64_t move_seed = splitmix(seed) + moves.size();
  const WindowScores scores(rules, moves);
  if (level == Level::easy) return easy_move(scores, move_seed);
  if (const auto forced = win_or_block(scores)) return *forced;

  if (level == Level::hard && is_solved(rules)) {
    const std::vector<Cell> strongest = state_->solver_for(rules).strongest_moves(moves);
    return strongest[splitmix(move_seed) % strongest.size()];
  }
  if (needs_no_search(rules, moves, scores)) return scores.best_cell(move_seed);

  BudgetTracker tracker(budget);
  if (!state_->board.set_up(rules, moves, &tracker)) return scores.best_cell(move_seed);
  if (level == Level::medium) return medium_move(scores, state_->board, move_seed);
  return searched_move(scores, state_->board, state_->prover, state_->alpha_beta, tracker, move_seed);
}

bool Searcher::cannot_win(const Rules& rules, std::span<const Cell> moves, Side side,
                          const Budget& /*budget*/) {
  if (is_solved(rules)) return !state_->solver_for(rules).can_force_win(moves, side);
  return !WindowScores(rules, moves).has_live_window(side);
}

std::vector<Review> Searcher::review(const Rules& rules, std::span<const Cell> moves, const Budget& budget) {
  if (is_solved(rules)) return review_exactly(state_->solver_for(rules), moves);
  BudgetTracker tracker(budget);
  return review_by_proofs(rules, moves, state_->board, state_->prover, tracker);
}

std::int64_t Searcher::nodes_searched() const { return state_->board.nodes_searched(); }

Cell quick_move(const Rules& rules, std::span<const Cell> moves, std::uint64_t seed) {
  if (rules.size > max_quickly_scanned_size) return local_move(rules, moves);
  const WindowScores scores(rules, moves);
  if (const auto forced = win_or_block(scores)) return *forced;
  return scores.best_cell(seed);
}

}  // namespace inarow::search
