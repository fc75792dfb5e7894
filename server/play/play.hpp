// What the network needs of `play`, whether that runs in this process or on another node.
#pragma once

#include <optional>
#include <string_view>

#include "server/play/ports/answer.hpp"
#include "server/play/ports/monitor.hpp"
#include "server/play/ports/sink.hpp"
#include "server/play/question.hpp"

namespace inarow {

enum class Health : std::uint8_t {
  ready,
  standing_by,  // nothing is wrong with storage, but this node cannot take players now
  failing,
};

// The main thread calls it, and never from inside a call of the `Sink`.
class Play {
 public:
  virtual ~Play() = default;

  // These six are as in `Service`.
  virtual void connect(ConnectionId connection, const IpAddress& address) = 0;
  virtual bool receive(ConnectionId connection, std::string_view text, Moment now) = 0;
  virtual void disconnect(ConnectionId connection, Moment now) = 0;
  [[nodiscard]] virtual bool has_said_hello(ConnectionId connection) const = 0;
  virtual void flush(Moment now) = 0;
  [[nodiscard]] virtual std::optional<Instant> next_wake() const = 0;

  // Answers at once or later, and an owner's act once it is committed. The answer must not ask again before
  // it returns.
  virtual void ask(Question question, Answer<Findings> answer) = 0;
  [[nodiscard]] virtual Health health() const = 0;
  // Of this process's memory.
  [[nodiscard]] virtual Census census() const = 0;

  // The two steps of a stop. The first finishes what is begun. After the second nothing is stored or told: a
  // stop is downtime, and nobody has walked away.
  virtual void drain() = 0;
  virtual void stop() = 0;
  // The latest of those steps is done.
  [[nodiscard]] virtual bool is_idle() const = 0;
};

}  // namespace inarow
