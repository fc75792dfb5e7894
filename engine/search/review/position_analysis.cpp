#include "engine/search/review/position_analysis.hpp"

#include <algorithm>
#include <cmath>

#include "engine/search/review/attack.hpp"
#include "engine/search/review/defence_list.hpp"
#include "engine/search/review/estimate.hpp"

namespace inarow::search {
namespace {

// Each is a share of what the stages before it left.
constexpr double win_share = 0.25;
constexpr double loss_share = 0.25;
constexpr double estimate_share = 0.7;
constexpr std::int64_t max_nodes_to_win = 125'000;
constexpr std::int64_t max_nodes_per_defence = 15'000;
// Only a proof scores 0 or 1.
constexpr double min_doubt = 0.01;

std::optional<Point> winning_move(Board& board, Side side, Prover& prover, BudgetTracker& budget) {
  BudgetTracker share = budget.with_fraction_of_rest(win_share);
  return attack(board, side, prover, share, max_nodes_to_win).winning_move;
}

bool is_lost(Board& board, Side side, Prover& prover, BudgetTracker& budget) {
  BudgetTracker share = budget.with_fraction_of_rest(loss_share);
  DefenceList defences(board, side, std::nullopt, share);
  defences.refute(prover, share, max_nodes_per_defence);
  return defences.all_lose();
}

// A side with no line left to fill can hope for a draw at best.
double expected_result(int x_advantage, const WindowScores& scores) {
  const double chance = 1 / (1 + std::exp(-1.0 * x_advantage / Evaluation::score_per_logit));
  return std::clamp(chance, scores.has_live_window(Side::o) ? min_doubt : 0.5,
                    scores.has_live_window(Side::x) ? 1 - min_doubt : 0.5);
}

}  // namespace

Analysis analyse_position(const WindowScores& scores, Board& board, Prover& prover, AlphaBeta& alpha_beta,
                          BudgetTracker& budget) {
  const Side side = scores.turn();
  if (scores.is_dead_draw()) return {.value = Outcome::draw};
  if (const auto win = winning_move(board, side, prover, budget)) {
    const Cell cell = board.grid().cell_of(*win);
    return {.value = win_for(side), .best = {cell}, .line = {cell}};
  }
  if (is_lost(board, side, prover, budget)) return {.value = win_for(other(side))};

  BudgetTracker share = budget.with_fraction_of_rest(estimate_share);
  const auto [x_advantage, move] = estimate(board, side, alpha_beta, share);
  Analysis analysis{.score = expected_result(x_advantage, scores)};
  if (move) analysis.line = {board.grid().cell_of(*move)};
  return analysis;
}

}  // namespace inarow::search
