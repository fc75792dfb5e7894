// The store and the history on any `Database`: one thread commits batches, and another answers queries.
#pragma once

#include <functional>
#include <map>

#include "server/store/writer_thread.hpp"
#include "server/worker.hpp"

namespace inarow {

class ThreadedStore final : public Store, public History {
 public:
  // `database` must have recovered.
  ThreadedStore(Database& database, const Post& post, StoreListener listener);

  void commit(const Batch& batch) override { writer_.commit(batch); }

  void games(const GameQuery& query, Answer<GamePage> answer) override;
  void leaderboard(const LeaderboardQuery& query, Answer<LeaderPage> answer) override;
  void profile(PlayerId player, Answer<Profile> answer) override;
  void players(const PlayerQuery& query, Answer<PlayerPage> answer) override;
  void results(TournamentId tournament, std::int64_t after, Answer<ResultPage> answer) override;
  void export_games(TournamentId tournament, std::int64_t after, Answer<ExportPage> answer) override;

 private:
  template <class Value>
  void ask(std::function<Value()> query, Answer<Value> answer);

  Database& database_;
  Post post_;
  FailureLog failures_;

  // The asking thread's own.
  std::uint64_t last_ticket_ = 0;
  std::map<std::uint64_t, std::function<void()>> answers_;

  Worker reader_;
  WriterThread writer_;
};

}  // namespace inarow
