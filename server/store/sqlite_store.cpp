#include "server/store/sqlite_store.hpp"

#include <spdlog/spdlog.h>

#include <utility>

#include "server/store/changes.hpp"
#include "server/store/loads.hpp"
#include "server/store/queries.hpp"

namespace inarow {
namespace {

using std::chrono::steady_clock;

// Filing more at once is cheaper for each move, but holds up the next commit for longer.
constexpr std::size_t events_worth_filing = 4000;
// An idle writer files the journal this often, which also notices a lock before a player runs into it.
constexpr Millis idle_period(1000);
constexpr Millis retry_period(100);
constexpr std::size_t max_waiting_queries = 1024;

}  // namespace

SqliteStore::SqliteStore(DatabaseFile& file, Post post, Listener listener)
    : file_(file),
      post_(std::move(post)),
      listener_(std::move(listener)),
      reader_(1, max_waiting_queries, 0),
      writer_([this] { run_writer(); }) {}

SqliteStore::~SqliteStore() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_writer_.notify_one();
  writer_.join();
}

void SqliteStore::commit(const Batch& batch) {
  {
    const std::scoped_lock lock(mutex_);
    batch_ = &batch;
  }
  wake_writer_.notify_one();
}

void SqliteStore::run_writer() {
  for (;;) {
    std::unique_lock lock(mutex_);
    const bool idle = !wake_writer_.wait_for(
        lock, idle_period, [this] { return batch_ != nullptr || !after_filing_.empty() || stopping_; });
    if (stopping_) return;
    const Batch* batch = std::exchange(batch_, nullptr);
    const bool readers_wait = !after_filing_.empty();
    lock.unlock();

    if (batch != nullptr && !commit_now(*batch)) return;
    const bool filing_is_due = idle || unfiled_events_ >= (readers_wait ? 1 : events_worth_filing);
    if (filing_is_due && !persist([this] { file(); })) return;
    if (readers_wait) release_readers();
  }
}

void SqliteStore::release_readers() {
  std::unique_lock lock(mutex_);
  const auto readers = std::exchange(after_filing_, {});
  lock.unlock();
  for (const auto& start_reading : readers) start_reading();
}

bool SqliteStore::commit_now(const Batch& batch) {
  const auto began = steady_clock::now();
  Database& database = file_.writer();
  if (batch.has_changes()) {
    ++journal_rows_;
    if (!persist([&] { database.write([&] { write_batch(database, batch, journal_rows_); }); })) return false;
    unfiled_events_ += batch.games.size();
  }
  Loaded loaded;
  if (!batch.wanted.empty()) {
    if (unfiled_events_ > 0 && !persist([this] { file(); })) return false;
    if (!persist([&] { database.read([&] { loaded = load(database, batch.wanted); }); })) return false;
  }
  const auto took = batch.has_changes() ? std::optional(steady_clock::now() - began) : std::nullopt;
  post_([this, loaded = std::move(loaded), took] { listener_.committed(loaded, took); });
  return true;
}

void SqliteStore::file() {
  Database& database = file_.writer();
  database.write([&] { file_journal(database); });
  unfiled_events_ = 0;
}

// Retries until `work` succeeds, and returns false only if the store stops first.
bool SqliteStore::persist(const std::function<void()>& work) {
  for (bool failing = false;; failing = true) {
    try {
      work();
      if (failing) {
        spdlog::info("storage works again");
        post_([this] { listener_.storage_changed(true); });
      }
      return true;
    } catch (const std::exception& error) {
      if (!failing) {
        spdlog::error("storage is unavailable, and games are on hold: {}", error.what());
        post_([this] { listener_.storage_changed(false); });
      }
    }
    // A list that lacks the last second's games is better than none.
    release_readers();
    std::unique_lock lock(mutex_);
    if (wake_writer_.wait_for(lock, retry_period, [this] { return stopping_; })) return false;
  }
}

template <class Value>
void SqliteStore::ask(std::function<Value(Database&)> query, Answer<Value> answer, bool needs_filing) {
  // The answer holds the asker's objects, so it is only ever touched, and let go of, on their thread.
  const std::uint64_t ticket = ++last_ticket_;
  auto value = std::make_shared<std::optional<Value>>();
  answers_[ticket] = [value, answer = std::move(answer)] { answer(std::move(*value)); };
  const auto reply = [this, ticket] { post_([this, ticket] { answers_.extract(ticket).mapped()(); }); };
  if (answers_.size() > max_waiting_queries) {
    reply();
    return;
  }

  const Workers::Job job = [this, query = std::move(query), value, reply](std::size_t, std::size_t) {
    Database& database = file_.reader();
    try {
      database.read([&] { *value = query(database); });
    } catch (const std::exception& error) {
      spdlog::warn("a history query failed: {}", error.what());
    }
    reply();
  };
  const auto start_reading = [this, job, reply] {
    if (!reader_.add(steady_clock::now(), job)) reply();
  };
  if (!needs_filing) return start_reading();
  {
    const std::scoped_lock lock(mutex_);
    after_filing_.emplace_back(start_reading);
  }
  wake_writer_.notify_one();
}

void SqliteStore::games(const GameQuery& query, Answer<GamePage> answer) {
  ask<GamePage>([query](Database& database) { return find_games(database, query); }, std::move(answer),
                !query.game);
}

void SqliteStore::leaderboard(const LeaderboardQuery& query, Answer<std::vector<Leader>> answer) {
  ask<std::vector<Leader>>([query](Database& database) { return find_leaders(database, query); },
                           std::move(answer));
}

void SqliteStore::results(TournamentId tournament, std::int64_t after, Answer<ResultPage> answer) {
  ask<ResultPage>([=](Database& database) { return find_results(database, tournament, after); },
                  std::move(answer));
}

}  // namespace inarow
