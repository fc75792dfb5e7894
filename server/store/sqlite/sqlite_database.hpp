// The `Database` on SQLite: each of its calls as one transaction.
#pragma once

#include "server/store/database.hpp"
#include "server/store/sqlite/current_games.hpp"
#include "server/store/sqlite/index_repair.hpp"
#include "server/store/sqlite/journal.hpp"
#include "server/store/sqlite/name_scrubber.hpp"
#include "server/store/sqlite/old_records.hpp"
#include "server/store/sqlite/read_failures.hpp"
#include "server/store/sqlite/schema.hpp"
#include "server/store/tables/loads.hpp"
#include "server/store/tables/rankings.hpp"

namespace inarow::sqlite {

class SqliteDatabase : public Database {
 public:
  Recovered recover() override;
  void write(const Batch& batch, std::int64_t number) final;
  void compact() final;
  bool delete_old(const Retention& retention) final;
  Loaded load(const Wanted& wanted) final;

  GamePage games(const GameQuery& query) final;
  LeaderPage leaderboard(const LeaderboardQuery& query, std::int64_t unix_ms) final;
  Profile profile(PlayerId player, std::int64_t unix_ms) final;
  PlayerPage players(const PlayerQuery& query) final;
  ResultPage results(TournamentId tournament, std::int64_t after) final;
  ExportPage export_games(TournamentId tournament, std::int64_t after) final;

  virtual Connection& writer() = 0;
  virtual Connection& reader() = 0;

 private:
  CurrentGames& queried_games();
  bool try_to_compact();
  void repair_if_needed();

  ReadFailures failures_;

  // The writing thread's own.
  Journal journal_;  // what the table holds, kept so that compaction need not decode it again
  IndexRepair repair_;
  std::optional<CurrentGames> loaded_games_;
  std::optional<tables::Loader> loader_;
  NameScrubber scrubber_;
  std::optional<DeletionPass> deletion_;

  // The querying thread's own.
  std::optional<CurrentGames> queried_games_;
  tables::Rankings rankings_;
};

// Memory has no WAL for a second connection to read, so one serves for both.
class MemoryDatabase final : public SqliteDatabase {
 public:
  MemoryDatabase() { migrate(connection_); }

  Connection& writer() override { return connection_; }
  Connection& reader() override { return connection_; }

 private:
  Connection connection_{":memory:", SQLite::OPEN_READWRITE};
};

}  // namespace inarow::sqlite
