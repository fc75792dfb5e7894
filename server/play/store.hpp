// What `play` needs of storage: whole batches, committed one at a time and in order.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/play/events.hpp"
#include "server/play/rating.hpp"

namespace inarow {

struct VariantRating {
  Rules rules;
  Rating rating;
};

struct StoredPlayer {
  PlayerId id;
  std::string name;
  bool bot = false;
  std::vector<VariantRating> ratings;
};

// What to read once a batch's changes are committed, and before any later batch's are.
struct Wanted {
  std::vector<std::string> logins;  // tokens: each brings its player's unfinished games
  std::vector<GameId> games;
  std::vector<TournamentId> tournaments;
  std::optional<std::int64_t> idle_before_unix_ms;  // some of the invitations untouched since then

  [[nodiscard]] bool empty() const {
    return logins.empty() && games.empty() && tournaments.empty() && !idle_before_unix_ms;
  }
};

struct Batch {
  struct PlayerChange {
    StoredPlayer player;               // replaces its name and the ratings given
    std::optional<std::string> token;  // for a new player; to be stored hashed
  };
  struct GameChange {
    Number game = 0;
    GameEvent event;
  };
  struct TournamentChange {
    Number tournament = 0;
    int sequence = 0;
    TournamentEvent event;
  };

  std::vector<PlayerChange> players;
  std::vector<GameChange> games;
  std::vector<TournamentChange> tournaments;
  Wanted wanted;

  [[nodiscard]] bool has_changes() const {
    return !players.empty() || !games.empty() || !tournaments.empty();
  }
};

// What was found of `Wanted`, with every player that the logs name.
struct Loaded {
  std::map<std::string, Number> logins;
  std::map<Number, StoredPlayer> players;
  std::map<Number, GameLog> games;
  std::map<Number, TournamentLog> tournaments;
};

// What a server starts from.
struct Recovered {
  Loaded unfinished;
  Number last_player = 0;
  Number last_game = 0;
  Number last_tournament = 0;
};

class Store {
 public:
  virtual ~Store() = default;

  // Tries until it succeeds, then calls `Hall::committed`, never from inside this call. The batch stays
  // valid and unchanged until then.
  virtual void commit(const Batch& batch) = 0;
};

}  // namespace inarow
