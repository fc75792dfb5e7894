// How a player is shown to others, and which players are the built-in opponents.
#pragma once

#include <optional>

#include "protocol/messages.hpp"
#include "server/play/ports/stored_player.hpp"

namespace inarow {

// Three built-in opponents are the first players of every database, and people's numbers follow theirs. So
// the other levels' numbers lie beyond any that a person will get.
inline constexpr PlayerNumber last_ordinary_player{std::int64_t{1} << 40};

constexpr PlayerNumber number_of(Level level) {
  switch (level) {
    case Level::easy: return PlayerNumber{1};
    case Level::medium: return PlayerNumber{2};
    case Level::club: return PlayerNumber{value_of(last_ordinary_player) + 1};
    case Level::expert: return PlayerNumber{value_of(last_ordinary_player) + 2};
    case Level::hard: break;
  }
  return PlayerNumber{3};
}

constexpr std::optional<Level> level_of(PlayerNumber player) {
  for (const Level level : levels) {
    if (number_of(level) == player) return level;
  }
  return std::nullopt;
}

inline message::PlayerCard card_of(const StoredPlayer& player) {
  return {.id = player.id,
          .name = player.name,
          .bot = player.bot,
          .level = level_of(player.id.number),
          .erased = message::if_true(player.erased)};
}

}  // namespace inarow
