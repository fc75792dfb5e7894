// Reads version 1's games as they stand with its journal applied, and writes nothing.
#pragma once

#include <functional>
#include <map>

#include "server/store/sqlite/connection.hpp"
#include "server/store/sqlite/version_1/events.hpp"

namespace inarow::sqlite::version_1 {

struct OldGame {
  static constexpr int waiting = 0;
  static constexpr int playing = 1;
  static constexpr int over = 2;

  std::int64_t number = 0;
  std::int64_t secret = 0;
  int status = waiting;
  BySide<std::optional<std::int64_t>> seats;
  BySide<std::optional<std::int64_t>> previous;  // each player's game that started before it
  bool expires = false;
  std::map<std::int64_t, std::string> log_parts;

  // Throws stored::Damaged.
  [[nodiscard]] std::vector<GameEvent> events() const;
};

class OldGames {
 public:
  // Holds the journal's games in memory, which are a few thousand at most.
  explicit OldGames(Connection& connection);

  [[nodiscard]] std::int64_t last_number() const;
  [[nodiscard]] OldGame read(std::int64_t number) const;
  // In the order of their numbers.
  void for_each(const std::function<void(const OldGame&)>& visit) const;
  // Visits a player and the latest game that they started. A later visit overrules an earlier.
  void for_each_latest(const std::function<void(std::int64_t player, std::int64_t game)>& visit) const;

 private:
  void apply(std::int64_t number, const GameEvent& event, std::string_view bytes);
  void start_if_seated(OldGame& game);
  std::optional<std::int64_t> replace_latest(std::int64_t player, std::int64_t game);

  Connection& connection_;
  std::int64_t last_stored_;
  std::map<std::int64_t, OldGame> journalled_;
  std::map<std::int64_t, std::int64_t> journalled_latest_;
};

}  // namespace inarow::sqlite::version_1
