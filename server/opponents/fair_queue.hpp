// Decides whose work a thread does next, so that addresses share the threads. It is not thread-safe.
#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/play/time/time.hpp"

namespace inarow {

struct Sharing {
  std::size_t threads = 1;
  // More threads, each only for an address that has nothing running. A search cannot be paused, so this is
  // how a newcomer gets its share of the processor before the search that is running ends.
  std::size_t spare_threads = 0;
  std::size_t max_waiting = 0;
  // An address stays first in line until its tasks have taken this long, so that many short tasks get as
  // much time as one long one.
  Duration turn_length{};

  [[nodiscard]] std::size_t all_threads() const { return threads + spare_threads; }
};

struct Turn {
  // No two running tasks have the same slot. The lowest free one is given, so spare tables stay untouched.
  std::size_t slot = 0;
  // The fraction of its time that the task may use, if those who wait are not to be late.
  double share = 1;
};

struct FairTask {
  std::string address;
  std::int64_t rank = 0;  // among one address's tasks, the lowest goes first, and then the oldest
  std::function<void(Turn)> run;
  std::function<void()> dropped = [] {};
};

class FairQueue {
 public:
  struct Started {
    FairTask task;
    Turn turn;
  };

  explicit FairQueue(const Sharing& sharing) : sharing_(sharing), slot_taken_(sharing.all_threads()) {}

  // If that makes too many, gives back the last task of the address with the most waiting.
  [[nodiscard]] std::optional<FairTask> add(FairTask task);

  // Nothing, if no task may start now.
  std::optional<Started> start_next();
  void finish(const Started& started, Duration took);

 private:
  struct Backlog {
    std::string address;
    std::multimap<std::int64_t, FairTask> waiting;
    std::size_t running = 0;
    Duration turn_used{};
  };
  using Line = std::list<Backlog>;

  FairTask drop_from_longest(Line::iterator newest);
  Line::iterator next_in_line();
  [[nodiscard]] double share_of(const Backlog& backlog) const;
  void forget_if_idle(Line::iterator backlog);

  Sharing sharing_;
  Line line_;  // every address with a task waiting or running
  std::map<std::string, Line::iterator> by_address_;
  std::vector<bool> slot_taken_;
  std::size_t waiting_ = 0;
  std::size_t running_ = 0;
};

}  // namespace inarow
