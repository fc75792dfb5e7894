#include "engine/search/review/review.hpp"

#include "engine/search/position/replay.hpp"

namespace inarow::search {

double score_of(Outcome outcome) {
  if (outcome == Outcome::draw) return 0.5;
  return outcome == Outcome::x ? 1 : 0;
}

std::vector<Review> initial_reviews(const Rules& rules, std::span<const Cell> moves) {
  const Game game = replay(rules, moves);
  std::vector<Review> reviews(moves.size() + 1);
  if (game.outcome() != Outcome::pending) reviews.back().value = game.outcome();
  return reviews;
}

}  // namespace inarow::search
