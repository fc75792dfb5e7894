// Says why a game refuses a move, in the same words to a player and to whoever sent a list of moves.
#pragma once

#include <optional>
#include <span>
#include <string>

#include <inarow/engine/game.hpp>

#include "protocol/refusal.hpp"

namespace inarow {

Refusal game_over();
Refusal not_your_turn(Side turn);
Refusal explain(Illegal illegal, const Game& game, Cell cell);

// Plays the moves up to the first that is illegal, and gives its fault, such as "move 3 off the board".
std::optional<std::string> play_all(Game& game, std::span<const Cell> moves);

}  // namespace inarow
