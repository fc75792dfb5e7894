// A thread that takes jobs in order from a bounded queue.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

namespace inarow {

// Makes the calling thread yield the processor to the thread that plays.
void lower_thread_priority(int niceness);

class Worker {
 public:
  using Job = std::function<void()>;

  Worker(std::size_t max_waiting, int niceness);

  // Returns false, dropping the job, when the queue is full. Waiting jobs are dropped on destruction.
  bool add(Job job);

 private:
  void work(const std::stop_token& stop);

  std::size_t max_waiting_;
  std::mutex mutex_;
  std::condition_variable_any job_added_;
  std::deque<Job> waiting_;
  std::jthread thread_;
};

}  // namespace inarow
