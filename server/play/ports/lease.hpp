// How the nodes that share a database choose the one that runs `play`.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace inarow {

// Drawn at random by each process, and never negative.
using NodeId = std::int64_t;
// Rises by one with each new leader.
using Epoch = std::int64_t;

// One node's view of the lease. Every call blocks, and throws if the database fails. One thread calls it.
class Lease {
 public:
  // On the database's clock, from when it takes or renews the lease.
  static constexpr std::chrono::seconds length{3};

  virtual ~Lease() = default;

  // Takes the lease if it has lapsed or was given up. From then on no earlier leader can write.
  virtual std::optional<Epoch> take() = 0;
  // False if the lease is no longer this node's in that epoch.
  virtual bool renew(Epoch epoch) = 0;
  // Does nothing unless it is.
  virtual void give_up(Epoch epoch) = 0;

  // Says that this node lives, which counts for one `length`. Returns whether another living node has said
  // that it has the bus.
  virtual bool check_in(bool has_bus) = 0;
};

}  // namespace inarow
