// A player in memory, and a player as the sender of a request.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/play/addresses/ip_address.hpp"
#include "server/play/players/player_card.hpp"
#include "server/play/ports/sink.hpp"
#include "server/play/time/time.hpp"

namespace inarow {

struct Player : StoredPlayer {
  std::vector<ConnectionId> connections;
  std::string address;         // of the latest
  std::size_t token_hint = 0;  // once they have logged in
  Instant offline_since;
  bool login_has_failed = false;  // by the server's fault, since then
  // The unfinished games that are in memory: all of them, while the player is online.
  std::vector<GameNumber> games;
  // Those of them that will not wait for the player to play another.
  std::vector<GameNumber> pressing_games;
  // The rooms in memory with a standing offer by the player or to them. While the player is online, that is
  // all of their own, and every challenge to them.
  std::vector<GameNumber> offers;
  PlayerNumber last_opponent{};
  // The unfinished tournaments that the player hosts or has entered.
  std::vector<TournamentNumber> tournaments;

  [[nodiscard]] PlayerNumber number() const { return id.number; }
  [[nodiscard]] std::optional<Level> level() const { return level_of(id.number); }
  [[nodiscard]] bool online() const { return !connections.empty() || level(); }
};

// Good for a guess at whose a token is while the store cannot tell, but never for letting anyone in.
inline std::size_t hint_of(const std::string& token) { return std::hash<std::string>()(token); }

// A player stays in memory while a session, a room, a tournament or an uncommitted change holds one.
using PlayerRef = std::shared_ptr<Player>;

struct Requester {
  ConnectionId connection = 0;
  std::string address;     // what limits are counted by
  IpAddress ip_address{};  // what bans go by
  PlayerRef player;        // from `hello` on
  // The connection was open during downtime, so the client may have given up on it.
  bool predates_downtime = false;
  bool knows_variants = false;  // by its `hello`
};

}  // namespace inarow
