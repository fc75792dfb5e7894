// Alarms that ring when `play` is told the time, and that cancel themselves when destroyed.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "server/play/time.hpp"

namespace inarow {

class Alarm;

class Timers {
 public:
  [[nodiscard]] std::optional<Instant> next() const;
  [[nodiscard]] std::size_t size() const { return due_.size(); }

  // An alarm must not destroy itself while it rings.
  void ring_until(Instant now);

 private:
  friend class Alarm;
  using Queue = std::multimap<Instant, Alarm*>;

  Queue due_;
};

class Alarm {
 public:
  Alarm(Timers& timers, std::function<void()> ring) : timers_(timers), ring_(std::move(ring)) {}
  ~Alarm() { cancel(); }
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;

  // Keeps an earlier time if it has one. Most moves push their deadline later, and so cost nothing
  // here; whoever is woken checks what is really due.
  void ring_by(Instant at);
  void cancel();

 private:
  friend class Timers;

  Timers& timers_;
  std::function<void()> ring_;
  std::optional<Timers::Queue::iterator> entry_;
};

}  // namespace inarow
