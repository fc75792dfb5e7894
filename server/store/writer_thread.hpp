// The thread that commits batches and compacts, retrying each until it succeeds, loads what batches ask for,
// and deletes old games in between.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "server/play/ports/monitor.hpp"
#include "server/store/database.hpp"
#include "server/store/failure_log.hpp"

namespace inarow {

class WriterThread final : public Store {
 public:
  // `database` must have recovered. The monitor and the listener are called through `post`, even once this is
  // gone.
  WriterThread(Database& database, Post post, Monitor& monitor, StoreListener listener);
  // Gives up a batch that is still being retried.
  ~WriterThread() override;
  WriterThread(const WriterThread&) = delete;
  WriterThread& operator=(const WriterThread&) = delete;

  void commit(const Batch& batch) override;

 private:
  void run();
  void work_until_stopped();
  // These three return false only if told to stop before they succeed.
  bool write_and_load(const Batch& batch);
  bool compact();
  bool retry(const std::function<void()>& work);
  Loaded load(const Wanted& wanted);
  void delete_old_if_due();

  Database& database_;
  Post post_;
  Monitor& monitor_;
  std::shared_ptr<const StoreListener> listener_;

  // The thread's own.
  std::int64_t last_batch_ = 0;
  std::size_t uncompacted_events_ = 0;
  std::optional<Retention> retention_;  // while there may be something to delete
  std::chrono::steady_clock::time_point next_deletion_;
  FailureLog failures_;

  std::mutex mutex_;
  std::condition_variable wake_;
  const Batch* batch_ = nullptr;
  bool stopping_ = false;

  std::thread thread_;
};

}  // namespace inarow
