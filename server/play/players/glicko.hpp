// The arithmetic of Glicko-2 ratings.
#pragma once

#include <span>

#include "server/play/ports/stored_player.hpp"

namespace inarow {

struct RatedGame {
  Rating opponent;
  double score = 0;  // 1, 0.5 or 0
};

// The rating of someone who has not played for this long. Its deviation grows, by a rating period a day.
Rating after_absence(const Rating& rating, std::int64_t absent_ms);
// The absence after which the rating is provisional: 0 if it already is.
std::int64_t ms_until_provisional(const Rating& rating);

// The rating after one rating period of at least one game.
Rating rate(const Rating& before, std::span<const RatedGame> period);

}  // namespace inarow
