#include "server/store/writer_thread.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

namespace inarow {
namespace {

using std::chrono::steady_clock;

// Compacting more at once is cheaper for each move, but holds up the next commit for longer.
constexpr std::size_t events_worth_compacting = 4000;
// An idle writer compacts this often, which also notices a lock before a player runs into it.
constexpr Millis idle_period(1000);
constexpr Millis retry_period(100);
// Deleting takes at most a tenth of the thread's time.
constexpr int rest_for_each_deletion = 9;

}  // namespace

WriterThread::WriterThread(Database& database, Post post, Monitor& monitor, StoreListener listener)
    : database_(database),
      post_(std::move(post)),
      monitor_(monitor),
      listener_(std::make_shared<StoreListener>(std::move(listener))),
      thread_([this] { run(); }) {}

WriterThread::~WriterThread() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void WriterThread::commit(const Batch& batch) {
  {
    const std::scoped_lock lock(mutex_);
    batch_ = &batch;
  }
  wake_.notify_one();
}

void WriterThread::run() {
  try {
    work_until_stopped();
  } catch (const Deposed&) {
    post_([listener = listener_] { listener->deposed(); });
  }
}

void WriterThread::work_until_stopped() {
  for (;;) {
    std::unique_lock lock(mutex_);
    const auto idle_at = steady_clock::now() + idle_period;
    wake_.wait_until(lock, retention_ ? std::min(idle_at, next_deletion_) : idle_at,
                     [this] { return batch_ != nullptr || stopping_; });
    if (stopping_) return;
    const Batch* batch = std::exchange(batch_, nullptr);
    lock.unlock();

    if (batch != nullptr && !write_and_load(*batch)) return;
    const bool idle = batch == nullptr;
    const bool compaction_is_due = idle || uncompacted_events_ >= events_worth_compacting;
    if (compaction_is_due && !compact()) return;
    delete_old_if_due();
  }
}

bool WriterThread::write_and_load(const Batch& batch) {
  const auto began = steady_clock::now();
  if (batch.has_changes()) {
    ++last_batch_;
    if (!retry([&] { database_.write(batch, last_batch_); })) return false;
    uncompacted_events_ += batch.games.size();
  }
  if (batch.retention) retention_ = batch.retention;
  Loaded loaded = load(batch.wanted);
  const auto took = batch.has_changes() ? std::optional(steady_clock::now() - began) : std::nullopt;
  post_([&monitor = monitor_, listener = listener_, loaded = std::move(loaded), took] {
    if (took) monitor.committed(*took);
    listener->committed(loaded);
  });
  return true;
}

bool WriterThread::compact() {
  uncompacted_events_ = 0;
  return retry([this] { database_.compact(); });
}

bool WriterThread::retry(const std::function<void()>& work) {
  for (bool failing = false;; failing = true) {
    try {
      work();
      if (failing) {
        spdlog::info("storage works again");
        post_([listener = listener_] { listener->storage_changed(true); });
      }
      return true;
    } catch (const Deposed&) {
      throw;
    } catch (const std::exception& error) {
      if (!failing) {
        spdlog::error("storage is unavailable, and games are on hold: {}", error.what());
        post_([listener = listener_] { listener->storage_changed(false); });
      }
    }
    std::unique_lock lock(mutex_);
    if (wake_.wait_for(lock, retry_period, [this] { return stopping_; })) return false;
  }
}

// A failure is no outage. The next `Retention` tries again.
void WriterThread::delete_old_if_due() {
  const auto began = steady_clock::now();
  if (!retention_ || began < next_deletion_) return;
  try {
    if (!database_.delete_old(*retention_)) retention_.reset();
  } catch (const Deposed&) {
    throw;
  } catch (const std::exception& error) {
    failures_.report(fmt::format("old games could not be deleted: {}", error.what()));
    retention_.reset();
  }
  const auto ended = steady_clock::now();
  next_deletion_ = ended + rest_for_each_deletion * (ended - began);
}

// A read is never retried: that would hold up everyone for the sake of one request.
Loaded WriterThread::load(const Wanted& wanted) {
  if (wanted.empty()) return {};
  try {
    return database_.load(wanted);
  } catch (const Deposed&) {
    throw;
  } catch (const std::exception& error) {
    failures_.report(fmt::format("a load failed: {}", error.what()));
    return {.failed = wanted};
  }
}

}  // namespace inarow
