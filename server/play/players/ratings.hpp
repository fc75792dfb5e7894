// What a rated game does to its two players' ratings.
#pragma once

#include "server/play/players/players.hpp"

namespace inarow {

// Rates both from their ratings before this game, and saves them.
BySide<message::RatingChange> rate_game(Players& players, const BySide<PlayerRef>& seats,
                                        const Rules& variant, Result result, std::int64_t unix_ms);

}  // namespace inarow
