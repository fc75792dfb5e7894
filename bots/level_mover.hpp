// Moves from a built-in opponent.
#pragma once

#include <memory>

#include "bots/mover.hpp"
#include "engine/search/level.hpp"

namespace inarow::bots {

// `move_time` is the time for a move in an untimed game, and the most for one in a timed game.
std::unique_ptr<Mover> make_level_mover(Level level, std::optional<milliseconds> move_time);

}  // namespace inarow::bots
