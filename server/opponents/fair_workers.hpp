// Low-priority threads that run the tasks of a `FairQueue`.
#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

#include "server/opponents/fair_queue.hpp"

namespace inarow {

class FairWorkers {
 public:
  explicit FairWorkers(const Sharing& sharing);
  // Waits for the running tasks, and forgets those that wait.
  ~FairWorkers();
  FairWorkers(const FairWorkers&) = delete;
  FairWorkers& operator=(const FairWorkers&) = delete;

  // A full queue drops a task, perhaps another address's, whose `dropped` is called before this returns.
  void add(FairTask task);

 private:
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  FairQueue queue_;
  std::vector<std::jthread> threads_;
};

}  // namespace inarow
