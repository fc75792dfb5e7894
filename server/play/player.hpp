// A player in memory, and one connection of one.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/messages.hpp"
#include "server/play/ports.hpp"
#include "server/play/rate_limit.hpp"
#include "server/play/store.hpp"

namespace inarow {

struct Session;
struct Table;

// The built-in opponents are the first players of every database.
constexpr Number number_of(Level level) { return static_cast<Number>(level) + 1; }

constexpr std::optional<Level> level_of(Number player) {
  return player <= std::ssize(levels) ? std::optional(levels.at(player - 1)) : std::nullopt;
}

inline message::PlayerCard card_of(const StoredPlayer& player) {
  return {.id = player.id, .name = player.name, .bot = player.bot, .level = level_of(player.id.number)};
}

struct Player : StoredPlayer {
  std::vector<Session*> sessions;
  Instant offline_since;
  // The unfinished games that are in memory: all of them, while the player is online.
  std::vector<Table*> tables;
  // The unfinished tournaments that the player hosts or has entered.
  std::vector<Number> tournaments;

  [[nodiscard]] std::optional<Level> level() const { return level_of(id.number); }
  [[nodiscard]] bool online() const { return !sessions.empty() || level(); }
};

// A player stays in memory while a session, a room, a tournament or an uncommitted change holds one.
using PlayerRef = std::shared_ptr<Player>;

struct Session {
  ConnectionId id = 0;
  std::string address;
  PlayerRef player;  // from `hello` on
  Bucket requests;
};

}  // namespace inarow
