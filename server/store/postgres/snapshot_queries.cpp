#include "server/store/postgres/snapshot_queries.hpp"

#include "server/store/tables/game_queries.hpp"
#include "server/store/tables/leaderboard.hpp"
#include "server/store/tables/player_search.hpp"
#include "server/store/tables/profiles.hpp"
#include "server/store/tables/results.hpp"

namespace inarow::postgres {

SnapshotQueries::SnapshotQueries(const Node& node)
    : connection_(node.url, {.name = node.connection_name("reader"), .greet = [this] { greet(); }}) {}

void SnapshotQueries::greet() {
  greet_as_node(connection_);
  games_.emplace(connection_);
}

template <class Query>
auto SnapshotQueries::in_snapshot(Query query) {
  decltype(query()) answer;
  connection_.call([&] {
    games_->reader().forget();
    connection_.transact(
        "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", [&] { answer = query(); }, "ROLLBACK");
    games_->reader().forget();
  });
  return answer;
}

GamePage SnapshotQueries::games(const GameQuery& query) {
  return in_snapshot([&] { return tables::find_games(*games_, failures_, query); });
}

LeaderPage SnapshotQueries::leaderboard(const LeaderboardQuery& query, std::int64_t unix_ms) {
  return in_snapshot(
      [&] { return tables::find_leaders(games_->reader(), failures_, rankings_, query, unix_ms); });
}

Profile SnapshotQueries::profile(PlayerId player, std::int64_t unix_ms) {
  return in_snapshot([&] { return tables::find_profile(*games_, rankings_, player, unix_ms); });
}

PlayerPage SnapshotQueries::players(const PlayerQuery& query) {
  return in_snapshot([&] { return tables::search_players(games_->reader(), query); });
}

ResultPage SnapshotQueries::results(TournamentId tournament, std::int64_t after) {
  return in_snapshot([&] { return tables::find_results(games_->reader(), failures_, tournament, after); });
}

ExportPage SnapshotQueries::export_games(TournamentId tournament, std::int64_t after) {
  return in_snapshot([&] { return tables::find_export(*games_, failures_, tournament, after); });
}

}  // namespace inarow::postgres
