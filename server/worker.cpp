#include "server/worker.hpp"

#include <sys/resource.h>

namespace inarow {

// On Linux this is one thread's priority, not the whole process's.
void lower_thread_priority(int niceness) {
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + niceness);
}

Worker::Worker(std::size_t max_waiting, int niceness)
    : max_waiting_(max_waiting), thread_([this, niceness](const std::stop_token& stop) {
        lower_thread_priority(niceness);
        work(stop);
      }) {}

bool Worker::add(Job job) {
  {
    const std::scoped_lock lock(mutex_);
    if (waiting_.size() >= max_waiting_) return false;
    waiting_.push_back(std::move(job));
  }
  job_added_.notify_one();
  return true;
}

void Worker::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (job_added_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
    const Job job = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    job();
    lock.lock();
  }
}

}  // namespace inarow
