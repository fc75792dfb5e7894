#include "engine/search/gravity/gravity_searcher.hpp"

#include "engine/search/gravity/drop_review.hpp"
#include "engine/search/gravity/plain_drops.hpp"
#include "engine/search/gravity/solved_drop.hpp"
#include "engine/search/hashing/splitmix.hpp"

namespace inarow::search {
namespace {

constexpr std::int64_t club_nodes = 300;
constexpr std::int64_t expert_nodes = 15'000;
// Few, since a draw offer is answered on a thread that others wait for.
constexpr std::int64_t draw_offer_nodes = 10'000;

}  // namespace

FourSolver* GravitySearcher::new_solver(const Rules& rules) {
  if (!FourBoard::fits(rules)) return nullptr;
  if (solver_) past_solvers_nodes_ += solver_->nodes_searched();
  return &solver_.emplace(rules, FourSolver::Options{});
}

FourSolver* GravitySearcher::solver_for(const Rules& rules) {
  return solver_ && solver_->rules() == rules ? &*solver_ : new_solver(rules);
}

Cell GravitySearcher::choose(const Rules& rules, std::span<const Cell> moves, Level level,
                             const Budget& budget, std::uint64_t seed) {
  const std::uint64_t move_seed = splitmix(seed) + moves.size();
  const DropBoard board(rules, moves);
  if (level == Level::easy) return board.landing(easy_drop(board, move_seed));
  const std::vector<int> columns = sensible_drops(board, move_seed);
  if (level == Level::medium || columns.size() == 1) return board.landing(columns.front());

  BudgetTracker tracker(budget);
  if (level != Level::hard) {
    const std::int64_t nodes = level == Level::club ? club_nodes : expert_nodes;
    return board.landing(search_.run_for(nodes, board, tracker, move_seed).col());
  }
  FourSolver* solver = solver_for(rules);
  if (solver == nullptr) return board.landing(search_.run(board, columns, tracker, move_seed).col());
  const FourPosition position = solver->board().position_after(moves);
  return board.landing(solved_drop(board, position, *solver, search_, tracker, move_seed));
}

bool GravitySearcher::cannot_win(const Rules& rules, std::span<const Cell> moves, Side side,
                                 const Budget& budget) {
  const DropBoard board(rules, moves);
  if (!board.has_live_window(side)) return true;
  BudgetTracker tracker(budget);
  BudgetTracker part = tracker.with_node_limit(draw_offer_nodes);
  FourSolver* solver = solver_for(rules);
  const auto value = solver != nullptr ? solver->solve(solver->board().position_after(moves), part).value
                                       : search_.run(board, sensible_drops(board, 0), part).value;
  return value && outcome_of(*value, board.turn()) != win_for(side);
}

std::vector<Review> GravitySearcher::review(const Rules& rules, std::span<const Cell> moves,
                                            const Budget& budget) {
  BudgetTracker tracker(budget);
  FourSolver* solver = new_solver(rules);
  return solver != nullptr ? review_by_solver(moves, *solver, tracker)
                           : review_by_search(rules, moves, search_, tracker);
}

Analysis GravitySearcher::analyse(const Rules& rules, std::span<const Cell> moves, const Budget& budget) {
  BudgetTracker tracker(budget);
  return analyse_drops(rules, moves, new_solver(rules), search_, tracker);
}

std::int64_t GravitySearcher::nodes_searched() const {
  return search_.nodes_searched() + past_solvers_nodes_ + (solver_ ? solver_->nodes_searched() : 0);
}

Cell quick_drop(const Rules& rules, std::span<const Cell> moves, std::uint64_t seed) {
  const DropBoard board(rules, moves);
  return board.landing(sensible_drops(board, seed).front());
}

}  // namespace inarow::search
