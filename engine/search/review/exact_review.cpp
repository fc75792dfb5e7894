#include "engine/search/review/exact_review.hpp"

#include <utility>

namespace inarow::search {

std::vector<Review> review_exactly(SmallBoardSolver& solver, std::span<const Cell> moves) {
  std::vector<Review> reviews = initial_reviews(solver.rules(), moves);
  for (std::size_t ply = 0; ply < reviews.size(); ++ply) {
    if (reviews[ply].value) continue;
    Solution solution = solver.solve(moves.first(ply));
    reviews[ply] = {.value = solution.value, .best = std::move(solution.best)};
  }
  return reviews;
}

}  // namespace inarow::search
