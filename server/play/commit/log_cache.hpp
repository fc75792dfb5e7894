// The logs of one kind that are in memory: rooms or tournaments.
#pragma once

#include <deque>
#include <ranges>
#include <unordered_map>
#include <utility>

#include "server/play/commit/commit_queue.hpp"
#include "server/play/ports/random.hpp"

namespace inarow {

// The cache's own notes on each of its entries.
class CacheEntry {
  template <class Live>
  friend class LogCache;

  BatchNumber last_batch_ = 0;  // of the latest event
  bool touched_ = false;
};

// `Live` is a `CacheEntry` that names its `Number` and `Event` types, and whose `state` is its replayed log.
// An entry stays at one address until it is evicted, and nothing uncommitted is ever evicted: otherwise a
// load under way could bring it back as it was.
template <class Live>
class LogCache {
 public:
  using Number = typename Live::Number;
  using Event = typename Live::Event;

  LogCache(CommitQueue& commits, Random& random, Number last)
      : commits_(commits), random_(random), last_(last) {}

  Live& at(Number number) { return entries_.at(number); }

  Live* find(Number number) {
    const auto found = entries_.find(number);
    return found == entries_.end() ? nullptr : &found->second;
  }

  Live* find(Id<Number> id) {
    Live* live = find(id.number);
    return live != nullptr && live->state.id() == id ? live : nullptr;
  }

  auto all() { return std::views::values(entries_); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  // Takes the numbers for `count` ids, and gives the first.
  Id<Number> next_id(int count = 1) {
    const Id<Number> first = draw_next_id(last_, random_);
    last_ = Number{value_of(last_) + count - 1};
    return first;
  }

  // Asks for the log to be loaded with the gathering batch. Returns false if there can be no such log.
  bool load(Id<Number> id) {
    if (id.number > last_) return false;
    commits_.batch().want(id);
    return true;
  }

  // Applies the event, and adds it to the gathering batch. The entry is touched when that is committed.
  void record(Live& live, Event event) {
    const int sequence = live.state.event_count();
    live.state.apply(event);
    commits_.batch().add(LogChange<Number, Event>{live.state.id().number, sequence, std::move(event)});
    if (live.last_batch_ == commits_.batch_number()) return;
    live.last_batch_ = commits_.batch_number();
    uncommitted_.push_back({live.last_batch_, &live});
  }

  // Asks the service to look at an entry whose circumstances changed, before the batch closes.
  void touch(Live& live) {
    if (!std::exchange(live.touched_, true)) touched_.push_back(&live);
  }

  Live* take_touched() {
    while (!uncommitted_.empty() && commits_.is_committed(uncommitted_.front().batch)) {
      touch(*uncommitted_.front().live);
      uncommitted_.pop_front();
    }
    if (touched_.empty()) return nullptr;
    Live* live = touched_.front();
    touched_.pop_front();
    live->touched_ = false;
    return live;
  }

 protected:
  template <class... Argument>
  Live& add(Number number, Argument&&... arguments) {
    Live& live = entries_.try_emplace(number, std::forward<Argument>(arguments)...).first->second;
    touch(live);
    return live;
  }

  // These two are for the entry that `take_touched` has just given.
  [[nodiscard]] bool may_evict(const Live& live) const {
    return !live.touched_ && commits_.is_committed(live.last_batch_);
  }
  void evict(const Live& live) { entries_.erase(live.state.id().number); }

 private:
  struct Uncommitted {
    BatchNumber batch = 0;
    Live* live = nullptr;
  };

  CommitQueue& commits_;
  Random& random_;
  Number last_;
  std::unordered_map<Number, Live> entries_;
  std::deque<Uncommitted> uncommitted_;
  std::deque<Live*> touched_;
};

}  // namespace inarow
