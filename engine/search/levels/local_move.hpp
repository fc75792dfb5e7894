// A move that looks only at the lines through the last two, for when even one pass over the board is too
// much.
#pragma once

#include <span>

#include <inarow/engine/rules.hpp>

namespace inarow::search {

// Takes a win, or else blocks one, that either of the last two moves made possible. Otherwise it lengthens or
// stops the longest run. Precondition: the game is not over.
Cell local_move(const Rules& rules, std::span<const Cell> moves);

}  // namespace inarow::search
