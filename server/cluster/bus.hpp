// What a node needs of the bus. It delivers at most once, and may deliver late.
#pragma once

#include <optional>
#include <string>

#include "server/play/ports/lease.hpp"

namespace inarow::cluster {

// What arrives goes to `Node::hear`, never from inside these calls.
class Bus {
 public:
  virtual ~Bus() = default;

  // To one node, which may be this one, or else to all. It never blocks: what cannot be sent is dropped.
  virtual void publish(std::optional<NodeId> to, std::string message) = 0;
  [[nodiscard]] virtual std::size_t max_message_bytes() const = 0;
};

}  // namespace inarow::cluster
