#include "engine/search/levels/searched_move.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/search/levels/heuristic_moves.hpp"
#include "engine/search/moves/move_ordering.hpp"

namespace inarow::search {
namespace {

constexpr double prover_share = 0.1;
constexpr std::size_t root_moves_by_windows = 4;
constexpr std::size_t root_moves_by_shapes = 48;

std::optional<Point> proven_win(Board& board, Side side, Prover& prover, BudgetTracker& budget) {
  BudgetTracker share = budget.with_fraction_of_rest(prover_share);
  return prover.prove(board, side, share).winning_move;
}

// With a large k, shapes appear only late, so the best cells by window scores come first and win ties.
std::vector<Point> root_moves(const WindowScores& scores, const Board& board, std::uint64_t seed) {
  std::vector<Point> points;
  if (!must_defend(board, scores.turn())) {
    for (const Cell cell : scores.best_cells(root_moves_by_windows, seed)) {
      points.push_back(board.grid().point_of(cell));
    }
  }
  std::vector<ScoredMove> moves;
  generate_moves(board, scores.turn(), Threat::two, moves);
  for (const Point point : best_points(moves, root_moves_by_shapes)) {
    if (std::ranges::find(points, point) == points.end()) points.push_back(point);
  }
  return points;
}

}  // namespace

Cell searched_move(const WindowScores& scores, Board& board, Prover& prover, AlphaBeta& alpha_beta,
                   BudgetTracker& budget, std::uint64_t seed) {
  if (const auto win = proven_win(board, scores.turn(), prover, budget)) return board.grid().cell_of(*win);
  std::vector<Point> moves = root_moves(scores, board, seed);
  if (moves.empty() || budget.expired()) return medium_move(scores, board, seed);
  if (moves.size() > 1) alpha_beta.search(board, scores.turn(), moves, budget);
  return board.grid().cell_of(moves.front());
}

}  // namespace inarow::search
