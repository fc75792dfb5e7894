#include "server/play/players/ratings.hpp"

#include <algorithm>
#include <cmath>

#include "server/play/players/glicko.hpp"

namespace inarow {
namespace {

Rating rating_of(const Player& player, const Rules& variant, std::int64_t unix_ms) {
  const auto found = std::ranges::find(player.ratings, variant, &VariantRating::variant);
  return found == player.ratings.end() ? Rating{} : after_absence(found->rating, unix_ms - found->unix_ms);
}

int rounded(double value) { return static_cast<int>(std::lround(value)); }

}  // namespace

BySide<message::RatingChange> rate_game(Players& players, const BySide<PlayerRef>& seats,
                                        const Rules& variant, Result result, std::int64_t unix_ms) {
  const BySide<Rating> before{rating_of(*seats.x, variant, unix_ms), rating_of(*seats.o, variant, unix_ms)};
  BySide<message::RatingChange> changes;
  for (const Side side : sides) {
    const RatedGame game{before[other(side)], half_points(result, side) / 2.0};
    const Rating after = rate(before[side], {&game, 1});
    players.set_rating(seats[side], {variant, after, unix_ms});
    changes[side] = {.rating = rounded(after.value),
                     .change = rounded(after.value) - rounded(before[side].value),
                     .deviation = rounded(after.deviation),
                     .provisional = after.provisional()};
  }
  return changes;
}

}  // namespace inarow
