#include "engine/search/review/review.hpp"

#include <inarow/engine/game.hpp>

namespace inarow::search {

double score_of(Outcome outcome) {
  if (outcome == Outcome::draw) return 0.5;
  return outcome == Outcome::x ? 1 : 0;
}

std::vector<Review> initial_reviews(const Rules& rules, std::span<const Cell> moves) {
  Game game(rules);
  for (const Cell cell : moves) game.play(game.turn(), cell);
  std::vector<Review> reviews(moves.size() + 1);
  if (game.outcome() != Outcome::pending) reviews.back().value = game.outcome();
  return reviews;
}

}  // namespace inarow::search
