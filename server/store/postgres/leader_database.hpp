// The `Database` of one epoch's leader, whose every write passes the fence.
#pragma once

#include "server/store/database.hpp"
#include "server/store/postgres/current_games.hpp"
#include "server/store/postgres/node.hpp"
#include "server/store/tables/deletion.hpp"
#include "server/store/tables/loads.hpp"

namespace inarow::postgres {

class LeaderDatabase final : public Database {
 public:
  // It answers queries through `queries`, which must outlive it.
  LeaderDatabase(const Node& node, Epoch epoch, Queries& queries);

  Recovered recover() override;
  void write(const Batch& batch, std::int64_t number) override;
  void compact() override;
  bool delete_old(const Retention& retention) override;
  Loaded load(const Wanted& wanted) override;

  GamePage games(const GameQuery& query) override { return queries_.games(query); }
  LeaderPage leaderboard(const LeaderboardQuery& query, std::int64_t unix_ms) override {
    return queries_.leaderboard(query, unix_ms);
  }
  Profile profile(PlayerId player, std::int64_t unix_ms) override {
    return queries_.profile(player, unix_ms);
  }
  PlayerPage players(const PlayerQuery& query) override { return queries_.players(query); }
  ResultPage results(TournamentId tournament, std::int64_t after) override {
    return queries_.results(tournament, after);
  }
  ExportPage export_games(TournamentId tournament, std::int64_t after) override {
    return queries_.export_games(tournament, after);
  }

 private:
  void greet();
  // As `Connection::call`. Once it has thrown `Deposed`, it always does.
  void call(const std::function<void()>& work);
  // As `call`, but any other failure is reported as one to read `subject`, and returns false.
  bool attempt(std::string_view subject, const std::function<void()>& work);
  // Returns the last batch that has landed.
  std::int64_t check_fence();
  // A transaction, which commits only if the epoch is still ours. `work` is given the last batch that has
  // landed, and returns the last once it is done.
  void fenced(const std::function<std::int64_t(std::int64_t)>& work);
  void compact_if_needed();

  Node node_;
  Epoch epoch_;
  Queries& queries_;
  Connection connection_;
  // The lease's `last_batch` is between these two, unless the database has lost a commit.
  std::int64_t confirmed_batch_ = 0;
  std::int64_t attempted_batch_ = 0;
  std::optional<Deposed> deposed_;

  tables::ReadFailures failures_;
  std::optional<CurrentGames> games_;
  std::optional<tables::Loader> loader_;
  std::optional<tables::DeletionPass> deletion_;
};

}  // namespace inarow::postgres
