// Games as last committed: their rows with the journal laid over them, so that no read needs a compaction.
#pragma once

#include <unordered_map>

#include "server/store/sqlite/row_changes.hpp"

namespace inarow::sqlite {

// It keeps what it has decoded of the journal from one transaction to the next.
class CurrentGames {
 public:
  explicit CurrentGames(Connection& connection) : connection_(connection) {}

  // Comes first in each transaction.
  void catch_up();

  [[nodiscard]] Connection& connection() const { return connection_; }

  // Its log and `active_at` are as compaction left them, and all else is as it will leave it.
  std::optional<GameRow> row(GameNumber game);
  LatestGames latest_games(PlayerNumber player);
  // The games whose columns the journal may change, so that the indexes don't yet show them as they are.
  [[nodiscard]] const std::map<GameNumber, ChangedGame>& changed() const;

  // Both give a log whole, or throw stored::Damaged. The second finds forfeits too.
  GameLog log(const GameRow& row);
  std::optional<GameLog> find_log(GameId id);

 private:
  void forget_journal();
  void read_new_batches();
  void restore_opening(event::Created& created);

  Connection& connection_;
  std::optional<std::int64_t> first_batch_;
  std::int64_t next_batch_ = 0;
  std::unordered_map<GameNumber, std::vector<stored::GameEntry>> entries_;
  std::optional<RowChanges> changes_;
  // The last that was read, since a tournament's games tend to be read together.
  std::optional<event::Announced> announcement_;
};

}  // namespace inarow::sqlite
