#include "engine/search/gravity/drop_review.hpp"

#include <algorithm>
#include <cmath>

#include "engine/search/gravity/plain_drops.hpp"
#include "engine/search/position/replay.hpp"

namespace inarow::search {
namespace {

constexpr std::int64_t nodes_per_reviewed_position = 30'000;
// What it costs to start a search, in nodes for each cell of the board.
constexpr double setup_nodes_per_cell = 0.25;
constexpr std::size_t max_holds_tried = 12;

// What an analysis spends on a quicker win, its line, and more best drops, once it has the value.
constexpr std::int64_t nodes_for_quick_estimate = 10'000;
constexpr std::int64_t nodes_for_line = 50'000;
constexpr std::int64_t nodes_for_more_best = 200'000;
// A lead of this much in the evaluation is shown as an expected result of 0.73.
constexpr double score_scale = 80;
// An estimate never claims as much as a proof.
constexpr double max_estimate = 0.98;

void add(std::vector<Cell>& cells, Cell cell) {
  if (std::ranges::find(cells, cell) == cells.end()) cells.push_back(cell);
}

Review review_of(const DropBoard& board, const Verdict& verdict) {
  if (!verdict.value) return {};
  Review review{.value = outcome_of(*verdict.value, board.turn())};
  for (const int col : verdict.col ? std::vector{*verdict.col} : board.open_columns()) {
    review.best.push_back(board.landing(col));
  }
  return review;
}

// Calls `examine(board)` on each position in which the game is not over, from the last to the first.
template <typename Examine>
void walk_back(const Rules& rules, std::span<const Cell> moves, bool is_over, Examine examine) {
  DropBoard board(rules, moves);
  if (!is_over) examine(board);
  while (board.ply() > 0) {
    board.take_back(moves[board.ply() - 1].col);
    examine(board);
  }
}

// What the position after the one on the board is known to be worth, if the game went on.
std::optional<Outcome> next_value(const std::vector<Review>& reviews, const DropBoard& board) {
  return board.ply() + 1 < std::ssize(reviews) ? reviews[board.ply() + 1].value : std::nullopt;
}

// Fills in the review of the position on the board. `prove` is not asked if the move played is known to win.
template <typename Prove>
void settle(std::vector<Review>& reviews, const DropBoard& board, std::span<const Cell> moves, Prove prove) {
  const std::optional<Outcome> next = next_value(reviews, board);
  Review& review = reviews[board.ply()];
  review = next == win_for(board.turn()) ? Review{.value = next} : review_of(board, prove());
  if (next && review.value == next) add(review.best, moves[board.ply()]);
}

bool needs_holds(const std::vector<Review>& reviews, const DropBoard& board) {
  return !reviews[board.ply()].value && next_value(reviews, board) == win_for(other(board.turn()));
}

Verdict solve_with(double share, const FourPosition& position, FourSolver& solver, BudgetTracker& tracker) {
  BudgetTracker part = tracker.with_fraction_of_rest(share);
  return solver.solve(position, part);
}

// Adds the drops that can be proven to keep the side to move from doing worse than this outcome.
void add_keeping(std::vector<Cell>& cells, Outcome outcome, const DropBoard& board,
                 const FourPosition& position, FourSolver& solver, BudgetTracker& tracker) {
  if (outcome == win_for(other(board.turn()))) return;
  const Value goal = outcome == Outcome::draw ? Value::draw : Value::win;
  for (const int col : board.open_columns()) {
    if (std::ranges::find(cells, board.landing(col)) != cells.end()) continue;
    BudgetTracker part = tracker.with_fraction_of_rest(0.25);
    if (solver.keeps(position, col, goal, part) == true) cells.push_back(board.landing(col));
  }
}

Verdict search_once(const DropBoard& board, DropSearch& search, BudgetTracker& tracker) {
  tracker.charge(std::lround(setup_nodes_per_cell * static_cast<double>(board.rules().cell_count())));
  if (tracker.expired()) return {};
  return search.run_for(nodes_per_reviewed_position, board, tracker).verdict();
}

// The move played is known to lose. If all the others do too, so does the position.
Review review_of_alternatives(DropBoard board, int played, DropSearch& search, BudgetTracker& tracker) {
  std::vector<int> columns = sensible_drops(board, 0);
  std::erase(columns, played);
  Review review;
  for (const int col : std::span(columns).first(std::min(columns.size(), max_holds_tried))) {
    board.drop(col);
    const bool loses = search_once(board, search, tracker).value == Value::win;
    board.take_back(col);
    if (tracker.expired()) return review;
    if (!loses) review.holds.push_back(board.landing(col));
  }
  return review.holds.empty() && columns.size() <= max_holds_tried ? review_of(board, {Value::loss}) : review;
}

// Play that keeps the value, for as long as the solver can vouch for it.
std::vector<int> solved_line(DropBoard board, FourPosition position, Verdict verdict, FourSolver& solver,
                             BudgetTracker& tracker) {
  BudgetTracker part = tracker.with_node_limit(nodes_for_line);
  std::vector<int> line;
  for (; verdict.value; verdict = solver.solve(position, part)) {
    line.push_back(verdict.col.value_or(sensible_drops(board, 0).front()));
    if (board.ends_game(line.back())) break;
    board.drop(line.back());
    position = solver.board().dropped(position, line.back());
  }
  return line;
}

// The solver's word where it has one, and the heuristic search's otherwise.
DropEstimate estimate_with(FourSolver& solver, const DropBoard& board, const FourPosition& position,
                           DropSearch& search, BudgetTracker& tracker) {
  const Verdict verdict = solve_with(0.9, position, solver, tracker);
  if (!verdict.value) return search.run(board, sensible_drops(board, 0), tracker);
  DropEstimate quick = search.run_for(nodes_for_quick_estimate, board, tracker);
  if (quick.value) return quick;
  return {.value = verdict.value, .line = solved_line(board, position, verdict, solver, tracker)};
}

Analysis analysis_of(DropBoard board, const DropEstimate& estimate) {
  const Review review = review_of(board, estimate.verdict());
  const double lead = board.turn() == Side::x ? estimate.score : -estimate.score;
  const double guess = std::clamp(1 / (1 + std::exp(-lead / score_scale)), 1 - max_estimate, max_estimate);
  Analysis analysis{review.value, review.best, review.value ? score_of(*review.value) : guess};
  for (const int col : estimate.line) {
    analysis.line.push_back(board.landing(col));
    board.drop(col);
  }
  return analysis;
}

}  // namespace

std::vector<Review> review_by_solver(std::span<const Cell> moves, FourSolver& solver,
                                     BudgetTracker& tracker) {
  std::vector<Review> reviews = initial_reviews(solver.rules(), moves);
  const bool is_over = reviews.back().value.has_value();
  const auto position_on = [&](const DropBoard& board) {
    return solver.board().position_after(moves.first(board.ply()));
  };
  walk_back(solver.rules(), moves, is_over, [&](const DropBoard& board) {
    settle(reviews, board, moves, [&] { return solve_with(0.6, position_on(board), solver, tracker); });
  });
  // The values came first, and what is left of the budget goes on more moves.
  walk_back(solver.rules(), moves, is_over, [&](const DropBoard& board) {
    Review& review = reviews[board.ply()];
    if (!review.value && !needs_holds(reviews, board)) return;
    add_keeping(review.value ? review.best : review.holds, review.value.value_or(Outcome::draw), board,
                position_on(board), solver, tracker);
  });
  return reviews;
}

std::vector<Review> review_by_search(const Rules& rules, std::span<const Cell> moves, DropSearch& search,
                                     BudgetTracker& tracker) {
  std::vector<Review> reviews = initial_reviews(rules, moves);
  walk_back(rules, moves, reviews.back().value.has_value(), [&](const DropBoard& board) {
    settle(reviews, board, moves, [&] { return search_once(board, search, tracker); });
    if (!needs_holds(reviews, board)) return;
    reviews[board.ply()] = review_of_alternatives(board, moves[board.ply()].col, search, tracker);
  });
  return reviews;
}

Analysis analyse_drops(const Rules& rules, std::span<const Cell> moves, FourSolver* solver,
                       DropSearch& search, BudgetTracker& tracker) {
  if (const Outcome result = replay(rules, moves).outcome(); result != Outcome::pending) {
    return {.value = result, .score = score_of(result)};
  }
  const DropBoard board(rules, moves);
  if (solver == nullptr) return analysis_of(board, search.run(board, sensible_drops(board, 0), tracker));

  const FourPosition position = solver->board().position_after(moves);
  Analysis analysis = analysis_of(board, estimate_with(*solver, board, position, search, tracker));
  BudgetTracker part = tracker.with_node_limit(nodes_for_more_best);
  if (analysis.value) add_keeping(analysis.best, *analysis.value, board, position, *solver, part);
  return analysis;
}

}  // namespace inarow::search
