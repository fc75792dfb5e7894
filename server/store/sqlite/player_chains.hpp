// Adds games to the two chains that list each player's games: by start, and by end.
#pragma once

#include <map>

#include "server/play/ports/history.hpp"
#include "server/store/sqlite/game_rows.hpp"

namespace inarow::sqlite {

// A player's newest game in each chain, and the results of all that have ended.
struct LatestGames {
  std::optional<GameNumber> started;
  std::optional<GameNumber> ended;
  ResultCounts results;
};

LatestGames read_latest_games(Connection& connection, PlayerNumber player);

// It reads and writes each player's row once, so nothing else may write them meanwhile.
class PlayerChains {
 public:
  explicit PlayerChains(Connection& connection) : connection_(connection) {}

  // Each makes the game the newest of both its players, and sets its links.
  void add_started(GameRow& row);
  void add_ended(GameRow& row);

  [[nodiscard]] LatestGames latest(PlayerNumber player) const;

  void write();

 private:
  LatestGames& latest_of(PlayerNumber player);

  Connection& connection_;
  std::map<PlayerNumber, LatestGames> changed_;
};

}  // namespace inarow::sqlite
