#include "engine/search/levels/swap2_opening.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/search/hashing/splitmix.hpp"
#include "engine/search/review/estimate.hpp"

namespace inarow::search {
namespace {

// How far from the first mark, or for that one from the centre, each of the five may lie.
constexpr std::array reaches{5, 2, 5, 4, 5};
// Each stage weighs so many of the cells that the one before found most level, on an equal share of the
// budget.
constexpr std::array<std::size_t, 3> cells_per_stage{48, 12, 4};
// With x to lay the last mark, x should be ahead: a poor mark can then give that away, to any degree.
constexpr int lead_before_last_mark = Evaluation::score_per_logit;
constexpr int negligible_advantage = Evaluation::score_per_logit / 10;

struct Candidate {
  Cell cell;
  int bias = 0;  // how far the search's score is from the one wanted
};

// Drops those that the budget does not reach, but never the first.
void weigh(std::vector<Candidate>& candidates, Side side, Board& board, AlphaBeta& alpha_beta,
           BudgetTracker& budget) {
  const int wanted = side == Side::o ? lead_before_last_mark : 0;
  std::size_t weighed = 0;
  for (; weighed < candidates.size() && !budget.expired(); ++weighed) {
    Candidate& candidate = candidates[weighed];
    BudgetTracker share =
        budget.with_fraction_of_rest(1.0 / static_cast<double>(candidates.size() - weighed));
    share.count_node();
    board.place(board.grid().point_of(candidate.cell), side);
    const int score = estimate(board, other(side), alpha_beta, share).x_advantage;
    board.undo();
    // The earlier bias still counts, since a search's scores swing from one depth to the next.
    candidate.bias = candidate.bias / 2 + std::abs(score - wanted);
  }
  candidates.resize(std::max<std::size_t>(1, weighed));
}

}  // namespace

std::vector<Cell> marks_to_consider(const Game& game, std::uint64_t seed) {
  const Rules& rules = game.rules();
  const Cell centre = game.ply() == 0 ? Cell{rules.rows() / 2, rules.cols() / 2} : game.moves().front();
  const int reach = reaches.at(game.ply());
  std::vector<Cell> cells;
  for (int row = centre.row - reach; row <= centre.row + reach; ++row) {
    for (int col = centre.col - reach; col <= centre.col + reach; ++col) {
      Game next = game;
      if (!next.play(next.turn(), {row, col}) && next.outcome() == Outcome::pending)
        cells.push_back({row, col});
    }
  }
  if (cells.empty()) return {game.legal_moves().front()};
  std::ranges::sort(cells, {}, [&](Cell cell) { return splitmix(splitmix(seed) + rules.index(cell)); });
  return cells;
}

Cell drawing_mark(const Game& game, const std::vector<Cell>& cells, SmallBoardSolver& solver) {
  if (cells.size() == 1) return cells.front();
  std::vector<Cell> moves = game.moves();
  moves.emplace_back();
  const auto found = std::ranges::find_if(cells, [&](Cell cell) {
    moves.back() = cell;
    return !solver.can_force_win(moves, Side::x) && !solver.can_force_win(moves, Side::o);
  });
  return found == cells.end() ? cells.front() : *found;
}

Cell level_mark(const Game& game, const std::vector<Cell>& cells, Board& board, AlphaBeta& alpha_beta,
                BudgetTracker& budget) {
  std::vector<Candidate> candidates;
  for (const Cell cell : cells) candidates.push_back({cell});
  for (auto left = std::ssize(cells_per_stage); const std::size_t count : cells_per_stage) {
    if (candidates.size() == 1) break;
    candidates.resize(std::min(count, candidates.size()));
    BudgetTracker stage = budget.with_fraction_of_rest(1.0 / static_cast<double>(left--));
    weigh(candidates, game.turn(), board, alpha_beta, stage);
    std::ranges::stable_sort(candidates, {}, &Candidate::bias);
  }
  return candidates.front().cell;
}

Choice side_to_take(int x_advantage, int ply, std::uint64_t seed) {
  const bool may_lay_more =
      ply == Swap2::marks_at_first_choice && std::abs(x_advantage) <= negligible_advantage;
  if (may_lay_more && splitmix(seed) % 2 == 0) return Choice::more;
  return x_advantage >= 0 ? Choice::x : Choice::o;
}

}  // namespace inarow::search
