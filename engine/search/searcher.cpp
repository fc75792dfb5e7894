#include "engine/search/searcher.hpp"

#include <algorithm>

#include "engine/search/alpha_beta.hpp"
#include "engine/search/board.hpp"
#include "engine/search/casual.hpp"
#include "engine/search/meter.hpp"
#include "engine/search/moves.hpp"
#include "engine/search/prover.hpp"
#include "engine/search/review.hpp"
#include "engine/search/solver.hpp"
#include "engine/search/survey.hpp"

namespace inarow::search {
namespace {

bool is_solved(const Rules& rules) { return rules.size <= Solver::always_quick; }

// With a large k, shapes appear only late, so the survey's favourites come first and win ties.
std::vector<Point> root_moves(const Survey& survey, const Board& board, std::uint64_t seed) {
  constexpr std::size_t favourites = 4;
  constexpr std::size_t most_moves = 48;
  std::vector<Move> moves;
  list_moves(board, survey.turn(), Threat::two, moves);
  std::vector<Point> points;
  if (!board.has(other(survey.turn()), Threat::open_four)) {
    for (const Cell cell : survey.best_cells(favourites, seed)) points.push_back(board.point_of(cell));
  }
  for (const Point point : best_points(moves, most_moves)) {
    if (std::ranges::find(points, point) == points.end()) points.push_back(point);
  }
  return points;
}

}  // namespace

struct Searcher::Tables {
  Solver& solver_for(const Rules& rules) {
    if (!solver || solver->rules() != rules) solver.emplace(rules);
    return *solver;
  }

  std::optional<Point> forced_win(Side side, Meter& meter) {
    Meter tenth(meter, 0.1);
    return prover.prove(board, side, tenth).winning_move;
  }

  Cell hard_move(const Survey& survey, Meter& meter, std::uint64_t seed) {
    const Side side = survey.turn();
    if (const auto win = forced_win(side, meter)) return board.cell_of(*win);
    std::vector<Point> moves = root_moves(survey, board, seed);
    if (moves.empty() || meter.spent()) return medium_move(survey, board, seed);
    if (moves.size() > 1) alpha_beta.rank(board, side, moves, meter);
    return board.cell_of(moves.front());
  }

  Board board;
  Prover prover;
  AlphaBeta alpha_beta;
  std::optional<Solver> solver;
};

Searcher::Searcher() : tables_(std::make_unique<Tables>()) {}
Searcher::~Searcher() = default;

Cell Searcher::choose(const Rules& rules, std::span<const Cell> moves, Level level, Budget budget,
                      std::uint64_t seed) {
  seed = scramble(seed) + moves.size();
  const Survey survey(rules, moves);
  if (level == Level::easy) return easy_move(survey, seed);
  if (const auto urgent = urgent_move(survey)) return *urgent;
  if (level == Level::hard && is_solved(rules)) {
    const std::vector<Cell> strongest = tables_->solver_for(rules).strongest_moves(moves);
    return strongest[scramble(seed) % strongest.size()];
  }
  const bool decided = !survey.has_room(Side::x) && !survey.has_room(Side::o);
  // With room to spare, any first move near the centre is as good as another.
  const bool roomy_start = moves.empty() && rules.size > 2 * rules.k;
  Meter meter(budget);
  if (roomy_start || decided || !tables_->board.set_up(rules, moves, &meter))
    return survey.best_cells(1, seed).front();
  if (level == Level::medium) return medium_move(survey, tables_->board, seed);
  return tables_->hard_move(survey, meter, seed);
}

bool Searcher::cannot_win(const Rules& rules, std::span<const Cell> moves, Side side, Budget /*budget*/) {
  if (is_solved(rules)) return !tables_->solver_for(rules).can_force_win(moves, side);
  return !Survey(rules, moves).has_room(side);
}

std::vector<Review> Searcher::review(const Rules& rules, std::span<const Cell> moves, Budget budget) {
  if (is_solved(rules)) return review_exactly(tables_->solver_for(rules), moves);
  Meter meter(budget);
  return review_by_proofs(rules, moves, tables_->board, tables_->prover, meter);
}

Cell quick_move(const Rules& rules, std::span<const Cell> moves, std::uint64_t seed) {
  const Survey survey(rules, moves);
  if (const auto urgent = urgent_move(survey)) return *urgent;
  return survey.best_cells(1, seed).front();
}

std::chrono::milliseconds think_time(const std::optional<TimeLeft>& clock) {
  using namespace std::chrono_literals;
  constexpr auto untimed = 900ms;
  constexpr auto longest = 3000ms;  // nobody likes to wait, however long the clock
  if (!clock) return untimed;
  // The margin covers the move's way to the referee.
  const auto usable = std::max(0ms, clock->remaining - std::max(50ms, clock->remaining / 8));
  if (clock->per_move) return std::min(usable, longest);
  return std::min({usable / 25 + clock->increment * 3 / 4, usable / 2, longest});
}

}  // namespace inarow::search
