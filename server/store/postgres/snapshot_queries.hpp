// The `Queries` on PostgreSQL: each in one snapshot, on a connection of their own.
#pragma once

#include "server/store/postgres/current_games.hpp"
#include "server/store/postgres/node.hpp"
#include "server/store/queries.hpp"
#include "server/store/tables/rankings.hpp"

namespace inarow::postgres {

class SnapshotQueries final : public Queries {
 public:
  explicit SnapshotQueries(const Node& node);

  GamePage games(const GameQuery& query) override;
  LeaderPage leaderboard(const LeaderboardQuery& query, std::int64_t unix_ms) override;
  Profile profile(PlayerId player, std::int64_t unix_ms) override;
  PlayerPage players(const PlayerQuery& query) override;
  ResultPage results(TournamentId tournament, std::int64_t after) override;
  ExportPage export_games(TournamentId tournament, std::int64_t after) override;

 private:
  void greet();
  template <class Query>
  auto in_snapshot(Query query);

  Connection connection_;
  tables::ReadFailures failures_;
  std::optional<CurrentGames> games_;
  tables::Rankings rankings_;
};

}  // namespace inarow::postgres
