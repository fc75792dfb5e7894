// Alarms that post a notice when their time has come, and that cancel themselves when destroyed.
#pragma once

#include <map>
#include <optional>

#include "server/play/notices/notices.hpp"
#include "server/play/time/time.hpp"

namespace inarow {

class Alarm;

class Timers {
 public:
  explicit Timers(Notices& notices) : notices_(notices) {}

  [[nodiscard]] std::optional<Instant> next() const;
  [[nodiscard]] std::size_t size() const { return due_.size(); }

  void ring_until(Instant now);

 private:
  friend class Alarm;
  using Queue = std::multimap<Instant, Alarm*>;

  Notices& notices_;
  Queue due_;
};

class Alarm {
 public:
  Alarm(Timers& timers, const Notice& notice) : timers_(timers), notice_(notice) {}
  ~Alarm() { cancel(); }
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;

  // Keeps an earlier time if it has one. Most moves push their deadline later, and so cost nothing
  // here; whoever gets the notice checks what is really due.
  void ring_by(Instant at);

 private:
  friend class Timers;

  void cancel();

  Timers& timers_;
  Notice notice_;
  std::optional<Timers::Queue::iterator> entry_;
};

}  // namespace inarow
