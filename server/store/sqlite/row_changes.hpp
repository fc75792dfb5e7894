// What the journal's events do to the columns that find their games, worked out in memory.
#pragma once

#include <map>

#include "server/store/sqlite/counters.hpp"
#include "server/store/sqlite/player_chains.hpp"

namespace inarow::sqlite {

struct ChangedGame {
  GameRow row;
  std::optional<Status> stored_status;  // nothing for a new game
  bool changed_players = false;         // in its seats or its offer
};

// Whether the entry may do more than lengthen its game's log.
bool changes_columns(const stored::GameEntry& entry);

// Valid until the journal is next compacted.
class RowChanges {
 public:
  explicit RowChanges(Connection& connection)
      : connection_(connection), counters_(read_counters(connection)), chains_(connection) {}

  // Entries come in the journal's order. Returns the game's row, whose log is left as it was. It is null
  // for a game that was deleted as too old while its room was still in memory.
  GameRow* apply(GameNumber number, const stored::GameEntry& entry);

  [[nodiscard]] const std::map<GameNumber, ChangedGame>& games() const { return games_; }
  [[nodiscard]] LatestGames latest_games(PlayerNumber player) const { return chains_.latest(player); }

  void write();

 private:
  GameRow* row_for(GameNumber number, const stored::GameEntry& entry);
  void create(GameRow& row, const stored::Created& created);
  void join(GameRow& row, const stored::Joined& joined);
  void start_if_seated(GameRow& row);
  void exchange_seats(GameNumber number);
  void set_rematch_offer(GameNumber number, std::optional<Side> side);
  void end(GameRow& row, Result result);

  Connection& connection_;
  Counters counters_;
  PlayerChains chains_;
  std::map<stored::Variant, std::int64_t> variants_;
  std::map<GameNumber, ChangedGame> games_;
};

}  // namespace inarow::sqlite
