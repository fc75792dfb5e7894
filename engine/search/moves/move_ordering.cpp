#include "engine/search/moves/move_ordering.hpp"

namespace inarow::search {
namespace {

constexpr auto comes_first = [](ScoredMove a, ScoredMove b) {
  return a.priority != b.priority ? a.priority > b.priority : a.point < b.point;
};

void add_bonus_near(Point stone, const weights::ByDistance& bonuses, const Grid& grid,
                    std::vector<ScoredMove>& moves) {
  if (stone == no_point) return;
  const Cell centre = grid.cell_of(stone);
  for (ScoredMove& move : moves) {
    const auto [larger, smaller] = distance_index(centre, grid.cell_of(move.point));
    move.priority += bonuses[larger][smaller];
  }
}

}  // namespace

void add_proximity_bonus(const Board& board, Side side, std::vector<ScoredMove>& moves) {
  const weights::Weights& tables = weights::of(board.rules().rule, side);
  add_bonus_near(board.recent_move(0), tables.near_opponent, board.grid(), moves);
  add_bonus_near(board.recent_move(1), tables.near_own, board.grid(), moves);
}

void sort_moves(std::vector<ScoredMove>& moves) { std::sort(moves.begin(), moves.end(), comes_first); }

void keep_best(std::vector<ScoredMove>& moves, std::size_t max_count) {
  if (moves.size() > max_count) {
    const auto first_dropped = moves.begin() + static_cast<std::ptrdiff_t>(max_count);
    std::nth_element(moves.begin(), first_dropped, moves.end(), comes_first);
    moves.resize(max_count);
  }
  sort_moves(moves);
}

std::vector<Point> best_points(std::vector<ScoredMove>& moves, std::size_t max_count) {
  keep_best(moves, max_count);
  std::vector<Point> points(moves.size());
  std::ranges::transform(moves, points.begin(), &ScoredMove::point);
  return points;
}

}  // namespace inarow::search
