#include "engine/search/searcher.hpp"

#include <algorithm>
#include <optional>

#include <inarow/engine/game.hpp>

#include "engine/search/gravity/gravity_searcher.hpp"
#include "engine/search/hashing/splitmix.hpp"
#include "engine/search/levels/heuristic_moves.hpp"
#include "engine/search/levels/level_limits.hpp"
#include "engine/search/levels/local_move.hpp"
#include "engine/search/levels/searched_move.hpp"
#include "engine/search/levels/swap2_opening.hpp"
#include "engine/search/position/replay.hpp"
#include "engine/search/review/estimate.hpp"
#include "engine/search/review/exact_review.hpp"
#include "engine/search/review/position_analysis.hpp"
#include "engine/search/review/proof_review.hpp"

namespace inarow::search {
namespace {

// One pass over such a board costs about as much as the server spends on a move anyway.
constexpr int max_quickly_scanned_size = 20;
constexpr std::int64_t gravity_review_nodes = 2'000'000;
// A proven line is followed further, so that it shows the end.
constexpr std::size_t max_estimated_line = 8;
constexpr std::size_t max_proven_line = 60;
constexpr double share_per_move_of_line = 0.2;

// With room to spare, any first move near the centre is as good as another. So is any move in a dead draw.
bool needs_no_search(const Rules& rules, std::span<const Cell> moves, const WindowScores& scores) {
  return (moves.empty() && std::min(rules.rows(), rules.cols()) > 2 * rules.k) || scores.is_dead_draw();
}

}  // namespace

bool is_solved(const Rules& rules) {
  return !rules.gravity && rules.size <= SmallBoardSolver::max_quick_size;
}

bool moves_at_once(const Rules& rules, Level level) { return level <= Level::medium || is_solved(rules); }

struct Searcher::State {
  struct Tables {
    Prover prover;
    AlphaBeta alpha_beta;
  };

  SmallBoardSolver& solver_for(const Rules& rules) {
    if (!solver || solver->rules() != rules) solver.emplace(rules);
    return *solver;
  }

  // Only `hard` remembers its searches. The other levels would grow stronger, and by chance, if they did.
  Tables& tables_for(Level level) {
    if (level == Level::hard) return tables;
    return new_tables.emplace();
  }

  Cell choose(const Rules& rules, std::span<const Cell> moves, Level level, BudgetTracker& budget,
              std::uint64_t seed);
  Analysis analyse(const Game& game, BudgetTracker& budget);
  void lengthen_line(Game game, Analysis& analysis, BudgetTracker& budget);

  Board board;
  Tables tables;
  std::optional<Tables> new_tables;
  std::optional<SmallBoardSolver> solver;
  GravitySearcher gravity;
};

// The methods are tried from the cheapest up, and a level returns at the costliest that it may use.
Cell Searcher::State::choose(const Rules& rules, std::span<const Cell> moves, Level level,
                             BudgetTracker& budget, std::uint64_t seed) {
  const WindowScores scores(rules, moves);
  if (level == Level::easy) return easy_move(scores, seed);
  if (const auto forced = win_or_block(scores)) return *forced;

  if (is_solved(rules) && asks_solver(level, seed)) {
    const std::vector<Cell> strongest = solver_for(rules).strongest_moves(moves);
    return strongest[splitmix(seed) % strongest.size()];
  }
  if (needs_no_search(rules, moves, scores)) return scores.best_cell(seed);

  if (!board.set_up(rules, moves, &budget)) return scores.best_cell(seed);
  if (level == Level::medium || is_solved(rules)) return medium_move(scores, board, seed);
  BudgetTracker allowed = budget.with_node_limit(nodes_per_move(level));
  auto& [prover, alpha_beta] = tables_for(level);
  return searched_move(scores, board, prover, alpha_beta, allowed, seed);
}

// Leaves the line, and the score of a proven value, to the caller.
Analysis Searcher::State::analyse(const Game& game, BudgetTracker& budget) {
  if (game.outcome() != Outcome::pending) return {.value = game.outcome()};
  if (is_solved(game.rules())) {
    const Solution solution = solver_for(game.rules()).solve(game.moves());
    return {.value = solution.value, .best = solution.best};
  }
  if (!board.set_up(game.rules(), game.moves(), &budget)) return {};
  return analyse_position({game.rules(), game.moves()}, board, tables.prover, tables.alpha_beta, budget);
}

// The line is `hard`'s play for both sides, which is quick while its tables hold the search just made.
void Searcher::State::lengthen_line(Game game, Analysis& analysis, BudgetTracker& budget) {
  for (const Cell cell : analysis.line) game.place(cell);
  const std::size_t length = analysis.value ? max_proven_line : max_estimated_line;
  while (game.outcome() == Outcome::pending && analysis.line.size() < length) {
    if (budget.check_expired() && !analysis.line.empty() && !is_solved(game.rules())) return;
    BudgetTracker share = budget.with_fraction_of_rest(share_per_move_of_line);
    analysis.line.push_back(choose(game.rules(), game.moves(), Level::hard, share, 0));
    game.place(analysis.line.back());
  }
}

Searcher::Searcher() : state_(std::make_unique<State>()) {}
Searcher::~Searcher() = default;

Cell Searcher::choose(const Rules& rules, std::span<const Cell> moves, Level level, const Budget& budget,
                      std::uint64_t seed) {
  if (rules.gravity) return state_->gravity.choose(rules, moves, level, budget, seed);
  BudgetTracker tracker(budget);
  return state_->choose(rules, moves, level, tracker, splitmix(seed) + moves.size());
}

Cell Searcher::lay(const Rules& rules, std::span<const Cell> moves, Level level, const Budget& budget,
                   std::uint64_t seed) {
  const Game game = replay(rules, moves);
  const std::vector<Cell> cells = marks_to_consider(game, seed);
  // The first two marks only give variety: the third can make up for them.
  if (level <= Level::medium || game.ply() < Swap2::marks_at_first_choice - 1) return cells.front();
  if (is_solved(rules)) return drawing_mark(game, cells, state_->solver_for(rules));

  BudgetTracker tracker(budget);
  if (!state_->board.set_up(rules, moves, &tracker)) return cells.front();
  BudgetTracker allowed = tracker.with_node_limit(nodes_per_opening(level));
  return level_mark(game, cells, state_->board, state_->tables_for(level).alpha_beta, allowed);
}

Choice Searcher::choose_side(const Rules& rules, std::span<const Cell> moves, Level level,
                             const Budget& budget, std::uint64_t seed) {
  const int ply = static_cast<int>(moves.size());
  if (level > Level::medium && is_solved(rules)) {
    const Outcome value = state_->solver_for(rules).solve(moves).value;
    return side_to_take(value == Outcome::draw ? 0 : (value == Outcome::x ? win_score : -win_score), ply,
                        seed);
  }
  BudgetTracker tracker(budget);
  if (level == Level::easy || !state_->board.set_up(rules, moves, &tracker)) {
    return splitmix(seed) % 2 == 0 ? Choice::x : Choice::o;
  }
  BudgetTracker allowed = tracker.with_node_limit(nodes_per_opening(level));
  const Estimate found =
      estimate(state_->board, side_after(ply), state_->tables_for(level).alpha_beta, allowed);
  return side_to_take(found.x_advantage, ply, seed);
}

bool Searcher::cannot_win(const Rules& rules, std::span<const Cell> moves, Side side, const Budget& budget) {
  if (rules.gravity) return state_->gravity.cannot_win(rules, moves, side, budget);
  if (is_solved(rules)) return !state_->solver_for(rules).can_force_win(moves, side);
  return !WindowScores(rules, moves).has_live_window(side);
}

std::vector<Review> Searcher::review(const Rules& rules, std::span<const Cell> moves,
                                     const std::atomic<bool>* stop) {
  Budget budget{.deadline = Budget::TimePoint::max(), .stop = stop};
  if (rules.gravity) budget.nodes = gravity_review_nodes;
  return review(rules, moves, budget);
}

std::vector<Review> Searcher::review(const Rules& rules, std::span<const Cell> moves, const Budget& budget) {
  if (rules.gravity) return state_->gravity.review(rules, moves, budget);
  if (is_solved(rules)) return review_exactly(state_->solver_for(rules), moves);
  return review_by_proofs(rules, moves, state_->board, budget);
}

Analysis Searcher::analyse(const Rules& rules, std::span<const Cell> moves, const Budget& budget) {
  if (rules.gravity) return state_->gravity.analyse(rules, moves, budget);
  const Game game = replay(rules, moves);
  BudgetTracker tracker(budget);
  Analysis analysis = state_->analyse(game, tracker);
  state_->lengthen_line(game, analysis, tracker);
  if (!analysis.value) return analysis;
  analysis.score = score_of(*analysis.value);
  // Every move keeps a loss or a dead draw.
  if (analysis.best.empty() && !analysis.line.empty()) analysis.best = {analysis.line.front()};
  return analysis;
}

std::int64_t Searcher::nodes_searched() const {
  return state_->board.nodes_searched() + state_->gravity.nodes_searched();
}

Cell quick_move(const Rules& rules, std::span<const Cell> moves, std::uint64_t seed) {
  if (rules.gravity) return quick_drop(rules, moves, seed);
  if (rules.size > max_quickly_scanned_size) return local_move(rules, moves);
  const WindowScores scores(rules, moves);
  if (const auto forced = win_or_block(scores)) return *forced;
  return scores.best_cell(seed);
}

}  // namespace inarow::search
