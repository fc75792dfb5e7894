#include "server/opponents/fair_workers.hpp"

#include <utility>

#include "server/worker.hpp"

namespace inarow {
namespace {

using std::chrono::steady_clock;

// Below the main thread's priority, so that thinking never delays a person's move.
constexpr int niceness = 10;

}  // namespace

FairWorkers::FairWorkers(const Sharing& sharing) : queue_(sharing) {
  for (std::size_t count = 0; count < sharing.all_threads(); ++count) {
    threads_.emplace_back([this](const std::stop_token& stop) {
      lower_thread_priority(niceness);
      work(stop);
    });
  }
}

// All at once, or the others would go on with the queue while one is joined.
FairWorkers::~FairWorkers() {
  for (std::jthread& thread : threads_) thread.request_stop();
}

void FairWorkers::add(FairTask task) {
  std::unique_lock lock(mutex_);
  const auto dropped = queue_.add(std::move(task));
  lock.unlock();
  changed_.notify_one();
  if (dropped) dropped->dropped();
}

// A task that ends lets at most one other start, which its own thread takes. So only `add` wakes a thread.
void FairWorkers::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    std::optional<FairQueue::Started> started;
    changed_.wait(lock, stop, [&] { return (started = queue_.start_next()).has_value(); });
    if (!started) return;
    lock.unlock();
    const Instant began = steady_clock::now();
    started->task.run(started->turn);
    const Duration took = steady_clock::now() - began;
    lock.lock();
    queue_.finish(*started, took);
  }
}

}  // namespace inarow
