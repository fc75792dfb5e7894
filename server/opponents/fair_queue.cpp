#include "server/opponents/fair_queue.hpp"

#include <algorithm>
#include <utility>

namespace inarow {

std::optional<FairTask> FairQueue::add(FairTask task) {
  const auto [entry, is_new] = by_address_.try_emplace(task.address);
  if (is_new) entry->second = line_.insert(line_.end(), Backlog{.address = task.address});
  const std::int64_t rank = task.rank;
  entry->second->waiting.emplace(rank, std::move(task));
  if (++waiting_ <= sharing_.max_waiting) return std::nullopt;
  return drop_from_longest(entry->second);
}

// On a tie the newest loses, since the others have already waited.
FairTask FairQueue::drop_from_longest(Line::iterator newest) {
  auto longest = std::ranges::max_element(line_, {}, [](const Backlog& one) { return one.waiting.size(); });
  if (longest->waiting.size() == newest->waiting.size()) longest = newest;
  FairTask task = std::move(longest->waiting.extract(std::prev(longest->waiting.end())).mapped());
  --waiting_;
  forget_if_idle(longest);
  return task;
}

std::optional<FairQueue::Started> FairQueue::start_next() {
  const auto backlog = next_in_line();
  if (backlog == line_.end()) return std::nullopt;
  FairTask task = std::move(backlog->waiting.extract(backlog->waiting.begin()).mapped());
  --waiting_;
  ++running_;
  ++backlog->running;
  const auto slot = std::find(slot_taken_.begin(), slot_taken_.end(), false);
  *slot = true;
  return Started{std::move(task), {static_cast<std::size_t>(slot - slot_taken_.begin()), share_of(*backlog)}};
}

// The first of those with the fewest tasks running.
FairQueue::Line::iterator FairQueue::next_in_line() {
  if (running_ == sharing_.all_threads()) return line_.end();
  auto best = line_.end();
  for (auto backlog = line_.begin(); backlog != line_.end(); ++backlog) {
    if (backlog->waiting.empty()) continue;
    if (backlog->running == 0) return backlog;
    if (best == line_.end() || backlog->running < best->running) best = backlog;
  }
  return running_ < sharing_.threads ? best : line_.end();
}

// The threads are divided among the addresses, and an address's part among its own tasks. So how much
// another address has waiting makes no difference.
double FairQueue::share_of(const Backlog& backlog) const {
  const std::size_t threads_in_use = std::clamp(line_.size(), sharing_.threads, sharing_.all_threads());
  const double own_threads = static_cast<double>(threads_in_use) / static_cast<double>(line_.size());
  return own_threads / (std::max(own_threads, 1.0) + static_cast<double>(backlog.waiting.size()));
}

void FairQueue::finish(const Started& started, Duration took) {
  const auto backlog = by_address_.at(started.task.address);
  slot_taken_[started.turn.slot] = false;
  --running_;
  --backlog->running;
  backlog->turn_used += took;
  if (backlog->turn_used >= sharing_.turn_length) {
    backlog->turn_used = {};
    line_.splice(line_.end(), line_, backlog);
  }
  forget_if_idle(backlog);
}

void FairQueue::forget_if_idle(Line::iterator backlog) {
  if (backlog->running > 0 || !backlog->waiting.empty()) return;
  by_address_.erase(backlog->address);
  line_.erase(backlog);
}

}  // namespace inarow
