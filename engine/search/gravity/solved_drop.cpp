#include "engine/search/gravity/solved_drop.hpp"

#include <vector>

#include "engine/search/gravity/plain_drops.hpp"
#include "engine/search/hashing/splitmix.hpp"

namespace inarow::search {
namespace {

constexpr double solver_share = 0.75;
// What is spent on choosing well once the value is known.
constexpr std::int64_t nodes_for_quick_win = 20'000;
constexpr std::int64_t nodes_for_each_draw = 20'000;
constexpr std::int64_t nodes_for_best_draw = 40'000;
constexpr std::int64_t nodes_for_slow_loss = 200'000;
// Where the solver ran out, each column gets this much of what is left to show that it loses.
constexpr double refutation_share = 0.1;

std::vector<int> drawing_columns(const DropBoard& board, const FourPosition& position, int proven,
                                 FourSolver& solver, BudgetTracker& tracker) {
  std::vector<int> columns{proven};
  for (const int col : board.open_columns()) {
    BudgetTracker part = tracker.with_node_limit(nodes_for_each_draw);
    if (col != proven && solver.keeps(position, col, Value::draw, part) == true) columns.push_back(col);
  }
  return columns;
}

std::vector<int> unrefuted_columns(const DropBoard& board, const FourPosition& position, FourSolver& solver,
                                   BudgetTracker& tracker, std::uint64_t seed) {
  std::vector<int> columns = sensible_drops(board, seed);
  std::erase_if(columns, [&](int col) {
    BudgetTracker part = tracker.with_fraction_of_rest(refutation_share);
    return solver.keeps(position, col, Value::draw, part) == false;
  });
  return columns.empty() ? sensible_drops(board, seed) : columns;
}

}  // namespace

int solved_drop(const DropBoard& board, const FourPosition& position, FourSolver& solver, DropSearch& search,
                BudgetTracker& tracker, std::uint64_t seed) {
  const Verdict verdict = [&] {
    BudgetTracker part = tracker.with_fraction_of_rest(solver_share);
    return solver.solve(position, part);
  }();
  if (!verdict.value) {
    return search.run(board, unrefuted_columns(board, position, solver, tracker, seed), tracker, seed).col();
  }
  if (verdict.value == Value::loss) return search.run_for(nodes_for_slow_loss, board, tracker, seed).col();
  if (verdict.value == Value::draw) {
    const std::vector<int> columns = drawing_columns(board, position, *verdict.col, solver, tracker);
    BudgetTracker part = tracker.with_node_limit(nodes_for_best_draw);
    return search.run(board, columns, part, seed).col();
  }

  const DropEstimate quick = search.run_for(nodes_for_quick_win, board, tracker, seed);
  if (quick.value == Value::win) return quick.col();
  // Another winning drop might lead where the book is silent, so only the mirror image is used for variety.
  const bool mirrors = solver.board().mirrored(position.key()) == position.key() && splitmix(seed) % 2 == 0;
  return mirrors ? board.rules().cols() - 1 - *verdict.col : *verdict.col;
}

}  // namespace inarow::search
