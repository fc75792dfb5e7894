// The store and the history on SQLite: one thread commits batches, another answers queries.
#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "server/play/ports/history.hpp"
#include "server/store/database_file.hpp"
#include "server/workers.hpp"

namespace inarow {

class SqliteStore final : public Store, public History {
 public:
  // Both are called through `post`.
  struct Listener {
    std::function<void(const Loaded&, std::optional<Duration> write_took)> committed;
    std::function<void(bool works)> storage_changed;
  };

  SqliteStore(DatabaseFile& file, Post post, Listener listener);
  ~SqliteStore() override;

  void commit(const Batch& batch) override;

  void games(const GameQuery& query, Answer<GamePage> answer) override;
  void leaderboard(const LeaderboardQuery& query, Answer<std::vector<Leader>> answer) override;
  void results(TournamentId tournament, std::int64_t after, Answer<ResultPage> answer) override;

 private:
  void run_writer();
  bool commit_now(const Batch& batch);
  void file();
  void release_readers();
  bool persist(const std::function<void()>& work);

  template <class Value>
  void ask(std::function<Value(Database&)> query, Answer<Value> answer, bool needs_filing = false);

  DatabaseFile& file_;
  Post post_;
  Listener listener_;

  // The asking thread's own.
  std::uint64_t last_ticket_ = 0;
  std::map<std::uint64_t, std::function<void()>> answers_;

  // The writer's own.
  std::int64_t journal_rows_ = 0;
  std::size_t unfiled_events_ = 0;

  std::mutex mutex_;
  std::condition_variable wake_writer_;
  const Batch* batch_ = nullptr;
  std::vector<std::function<void()>> after_filing_;
  bool stopping_ = false;

  Workers reader_;
  std::thread writer_;
};

}  // namespace inarow
