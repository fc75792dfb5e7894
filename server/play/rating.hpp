// Glicko-2 ratings.
#pragma once

#include <span>

namespace inarow {

struct Rating {
  double value = 1500;
  double deviation = 350;
  double volatility = 0.06;
  int games = 0;

  [[nodiscard]] bool provisional() const { return deviation > 110; }
};

struct RatedGame {
  Rating opponent;
  double score = 0;  // 1, 0.5 or 0
};

// The rating after one rating period of at least one game.
Rating rate(const Rating& before, std::span<const RatedGame> period);

}  // namespace inarow
