// Tells whether this node has the bus, by whether its own echoes come back.
#pragma once

#include <spdlog/spdlog.h>

#include "server/cluster/bus.hpp"
#include "server/cluster/messages.hpp"
#include "server/play/time/time.hpp"

namespace inarow::cluster {

class BusWatch {
 public:
  BusWatch(Bus* bus, NodeId self) : bus_(bus), self_(self) {}

  [[nodiscard]] bool has_bus() const { return has_bus_; }

  // Call it every turn.
  void advance(Instant now) {
    if (has_bus_ && now >= heard_at_ + longest_silence) {
      has_bus_ = false;
      was_lost_ = true;
      spdlog::error("the bus is unavailable");
    }
    if (bus_ == nullptr || now < next_echo_) return;
    next_echo_ = now + between_echoes;
    bus_->publish(self_, encode(Echo{}));
  }

  void hear_echo(Instant now) {
    if (!has_bus_ && was_lost_) spdlog::info("the bus works again");
    has_bus_ = true;
    heard_at_ = now;
  }

 private:
  static constexpr Millis between_echoes{250};
  static constexpr Millis longest_silence{1000};

  Bus* bus_;
  NodeId self_;
  Instant heard_at_;
  Instant next_echo_ = Instant::min();
  bool has_bus_ = false;
  bool was_lost_ = false;
};

}  // namespace inarow::cluster
