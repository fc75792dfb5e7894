// How a player is shown to others, and which players are the built-in opponents.
#pragma once

#include <optional>

#include "protocol/messages.hpp"
#include "server/play/ports/stored_player.hpp"

namespace inarow {

// The built-in opponents are the first players of every database.
constexpr PlayerNumber number_of(Level level) { return PlayerNumber{static_cast<int>(level) + 1}; }

constexpr std::optional<Level> level_of(PlayerNumber player) {
  if (value_of(player) > std::ssize(levels)) return std::nullopt;
  return levels.at(value_of(player) - 1);
}

inline message::PlayerCard card_of(const StoredPlayer& player) {
  return {.id = player.id, .name = player.name, .bot = player.bot, .level = level_of(player.id.number)};
}

}  // namespace inarow
