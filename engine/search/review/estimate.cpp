#include "engine/search/review/estimate.hpp"

#include <vector>

#include "engine/search/moves/move_ordering.hpp"

namespace inarow::search {
namespace {

constexpr std::size_t max_root_moves = 48;

}  // namespace

Estimate estimate(Board& board, Side side, AlphaBeta& alpha_beta, BudgetTracker& budget) {
  const int sign = side == Side::x ? 1 : -1;
  if (board.threats().can_make(side, Threat::five)) {
    return {sign * win_at(1), board.threats().first(side, Threat::five)};
  }
  std::vector<ScoredMove> moves;
  generate_moves(board, side, Threat::two, moves);
  if (moves.empty()) return {must_defend(board, side) ? sign * loss_at(4) : 0};

  std::vector<Point> points = best_points(moves, max_root_moves);
  const int score = alpha_beta.search(board, side, points, budget);
  // A search that did not finish its first iteration scores 0.
  return {sign * (score == 0 && budget.expired() ? board.evaluate(side) : score), points.front()};
}

}  // namespace inarow::search
