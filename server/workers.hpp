// A few threads that take jobs in order of urgency from a bounded queue.
#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

#include "server/play/time/time.hpp"

namespace inarow {

// Makes the calling thread yield the processor to the thread that plays.
void lower_thread_priority(int niceness);

class Workers {
 public:
  // A job is told which thread runs it, and how many jobs are still waiting.
  using Job = std::function<void(std::size_t worker, std::size_t waiting)>;

  // A higher `niceness` yields the processor to the thread that plays.
  Workers(std::size_t threads, std::size_t max_waiting, int niceness);

  // Returns false, dropping the job, when the queue is full. Waiting jobs are dropped on destruction.
  bool add(Instant due, Job job);

 private:
  void work(const std::stop_token& stop, std::size_t worker);

  std::size_t max_waiting_;
  std::mutex mutex_;
  std::condition_variable_any job_added_;
  std::multimap<Instant, Job> waiting_;
  std::vector<std::jthread> threads_;
};

}  // namespace inarow
