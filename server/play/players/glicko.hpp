// The arithmetic of Glicko-2 ratings.
#pragma once

#include <span>

#include "server/play/ports/stored_player.hpp"

namespace inarow {

struct RatedGame {
  Rating opponent;
  double score = 0;  // 1, 0.5 or 0
};

// The rating after one rating period of at least one game.
Rating rate(const Rating& before, std::span<const RatedGame> period);

}  // namespace inarow
