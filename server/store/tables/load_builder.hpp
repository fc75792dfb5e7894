// Fills a `Loaded` with logs that replay, and the players that they name.
#pragma once

#include "server/store/tables/current_games.hpp"

namespace inarow::tables {

// What is added counts only once it is kept, so that a request that fails midway leaves nothing.
class LoadBuilder {
 public:
  explicit LoadBuilder(CurrentGames& games) : games_(games) {}

  void add_player(PlayerNumber number);
  void add_login(const std::string& token, PlayerNumber player);
  // For a game that an index names. Returns how many events that took reading.
  std::size_t add_game(GameNumber number);
  // Adds nothing if there is no such game.
  void add_game(GameId id);
  void add_tournament(TournamentNumber number);

  void keep();
  void discard() { added_ = {}; }
  Loaded take() { return std::move(kept_); }

 private:
  [[nodiscard]] bool has(GameNumber number) const;
  void add_log(GameNumber number, GameLog log);

  CurrentGames& games_;
  Loaded kept_;
  Loaded added_;
};

}  // namespace inarow::tables
