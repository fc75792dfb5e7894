// The engine's own game after a list of moves, for the questions that the search leaves to the rules.
#pragma once

#include <span>

#include <inarow/engine/game.hpp>

namespace inarow::search {

inline Game replay(const Rules& rules, std::span<const Cell> moves) {
  Game game(rules);
  for (const Cell cell : moves) game.play(game.turn(), cell);
  return game;
}

}  // namespace inarow::search
