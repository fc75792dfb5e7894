#include "server/workers.hpp"

#include <sys/resource.h>

namespace inarow {

void lower_thread_priority([[maybe_unused]] int niceness) {
#ifdef __linux__
  // Only on Linux is this one thread's priority rather than the whole process's.
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + niceness);
#endif
}

Workers::Workers(std::size_t threads, std::size_t max_waiting, int niceness) : max_waiting_(max_waiting) {
  for (std::size_t worker = 0; worker < threads; ++worker) {
    threads_.emplace_back([=, this](const std::stop_token& stop) {
      lower_thread_priority(niceness);
      work(stop, worker);
    });
  }
}

bool Workers::add(Instant due, Job job) {
  {
    const std::scoped_lock lock(mutex_);
    if (waiting_.size() >= max_waiting_) return false;
    waiting_.emplace(due, std::move(job));
  }
  job_added_.notify_one();
  return true;
}

void Workers::work(const std::stop_token& stop, std::size_t worker) {
  std::unique_lock lock(mutex_);
  while (job_added_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
    const Job job = std::move(waiting_.extract(waiting_.begin()).mapped());
    const std::size_t waiting = waiting_.size();
    lock.unlock();
    job(worker, waiting);
    lock.lock();
  }
}

}  // namespace inarow
