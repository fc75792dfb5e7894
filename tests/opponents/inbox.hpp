// Plays the main thread's event loop for a pool: what the pool posts runs on the test's thread.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stdexcept>

#include "server/play/ports/answer.hpp"

namespace inarow::testing {

class Inbox {
 public:
  Post poster() {
    return [this](std::function<void()> task) {
      const std::scoped_lock lock(mutex_);
      tasks_.push_back(std::move(task));
      posted_.notify_one();
    };
  }

  void run_until(const std::function<bool()>& done) {
    while (!done()) take()();
  }

 private:
  std::function<void()> take() {
    constexpr std::chrono::minutes only_a_hang(1);
    std::unique_lock lock(mutex_);
    if (!posted_.wait_for(lock, only_a_hang, [this] { return !tasks_.empty(); })) {
      throw std::runtime_error("gave up waiting for an answer");
    }
    auto task = std::move(tasks_.front());
    tasks_.pop_front();
    return task;
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::function<void()>> tasks_;
};

}  // namespace inarow::testing
