// The steps of an orderly stop: announce what is being committed, close every connection, and leave.
#pragma once

#include <cstdint>
#include <optional>

#include "server/net/connections/registry.hpp"

namespace inarow {

class Shutdown {
 public:
  enum class Phase : std::uint8_t {
    serving,
    draining,  // requests are ignored, while `play` commits and announces those that it has
    closing,   // `play` has been stopped, and the connections are ending
    complete,
  };

  explicit Shutdown(const ConnectionRegistry& registry) : registry_(registry) {}

  [[nodiscard]] Phase phase() const { return phase_; }
  // When the present phase ends, done or not.
  [[nodiscard]] std::optional<Instant> deadline() const { return deadline_; }

  void begin(Instant now);
  // Call it after every turn, and by the deadline. It takes one step at most.
  void advance(Instant now, bool play_is_idle);

 private:
  const ConnectionRegistry& registry_;
  Phase phase_ = Phase::serving;
  std::optional<Instant> deadline_;
};

}  // namespace inarow
