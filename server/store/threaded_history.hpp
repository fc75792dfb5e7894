// The history on any kind of database: a thread of its own answers the queries.
#pragma once

#include <functional>
#include <map>

#include "server/store/failure_log.hpp"
#include "server/store/queries.hpp"
#include "server/worker.hpp"

namespace inarow {

class ThreadedHistory final : public History {
 public:
  ThreadedHistory(Queries& database, Post post);

  void games(const GameQuery& query, Answer<GamePage> answer) override;
  void leaderboard(const LeaderboardQuery& query, Answer<LeaderPage> answer) override;
  void profile(PlayerId player, Answer<Profile> answer) override;
  void players(const PlayerQuery& query, Answer<PlayerPage> answer) override;
  void results(TournamentId tournament, std::int64_t after, Answer<ResultPage> answer) override;
  void export_games(TournamentId tournament, std::int64_t after, Answer<ExportPage> answer) override;

 private:
  template <class Value>
  void ask(std::function<Value()> query, Answer<Value> answer);

  Queries& database_;
  Post post_;
  FailureLog failures_;

  // The asking thread's own.
  std::uint64_t last_ticket_ = 0;
  std::map<std::uint64_t, std::function<void()>> answers_;

  Worker reader_;
};

}  // namespace inarow
