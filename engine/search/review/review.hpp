// What a review says about one position of a game.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include <inarow/engine/rules.hpp>

namespace inarow::search {

// A position's result under best play, where proven, and the moves known to keep it.
struct Review {
  std::optional<Outcome> value;
  std::vector<Cell> best;
  // Only where the move played turned an unproven position into a proven loss: moves after which the
  // bounded search found no forced win for the opponent, likeliest first. This is not a proof.
  std::vector<Cell> holds;
};

// What can be said about any one position.
struct Analysis {
  std::optional<Outcome> value;  // these two are as in a `Review`
  std::vector<Cell> best;
  double score = 0.5;      // an estimate of x's expected result, from 0 to 1
  std::vector<Cell> line;  // the play that the search expects
};

// The `score` of a proven value.
double score_of(Outcome outcome);

// One review a position, from the empty board to the last: all blank, but for a finished game's result.
std::vector<Review> initial_reviews(const Rules& rules, std::span<const Cell> moves);

}  // namespace inarow::search
