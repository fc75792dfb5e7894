// The database and the bus of a simulated cluster, and the time that passes for them.
#pragma once

#include <functional>
#include <map>

#include "server/play/ports/lease.hpp"
#include "tests/server/announcements.hpp"
#include "tests/server/dice.hpp"
#include "tests/server/disk.hpp"

namespace inarow::testing {

class Schedule {
 public:
  [[nodiscard]] Instant now() const { return now_; }
  // Tasks for one instant run in the order given.
  void at(Instant due, std::function<void()> task) { tasks_.emplace(std::max(due, now_), std::move(task)); }
  void pass(Duration time);

 private:
  Instant now_ = Instant() + std::chrono::hours(1);
  std::multimap<Instant, std::function<void()>> tasks_;
};

// A lease row and a fence, in front of a real database.
class FencedDisk {
 public:
  FencedDisk(const Schedule& schedule, Sightings& sightings) : schedule_(schedule), sightings_(sightings) {}

  Disk disk;
  bool has_fence = true;  // false is a deliberate fault

  // As in `Lease`.
  std::optional<Epoch> take(NodeId node);
  bool renew(NodeId node, Epoch epoch);
  void give_up(NodeId node, Epoch epoch);
  bool check_in(NodeId node, bool has_bus);

  // Nothing if the node is deposed.
  std::optional<Loaded> commit(NodeId node, Epoch epoch, const Batch& batch);

 private:
  [[nodiscard]] bool is_held_by(NodeId node, Epoch epoch) const { return holder_ == node && epoch_ == epoch; }

  const Schedule& schedule_;
  Sightings& sightings_;
  Epoch epoch_ = 0;
  NodeId holder_ = 0;
  Instant lease_until_;
  std::map<NodeId, Instant> has_bus_until_;
  std::int64_t last_batch_ = 0;
};

// Each sender's messages to a node stay in order, unless one is held back as a reconnecting client would.
class LossyBus {
 public:
  using Hear = std::function<void(const std::string&)>;

  LossyBus(Schedule& schedule, Dice& dice) : schedule_(schedule), dice_(dice) {}

  Instant slow_until;
  Instant lossy_until;
  std::map<NodeId, Instant> cut_off_until;
  std::optional<NodeId> trickles_to;  // it gets two messages a second from each sender

  std::map<NodeId, Hear> subscribers;
  void publish(NodeId from, std::optional<NodeId> to, const std::string& message);

 private:
  void carry(NodeId from, NodeId to, const std::string& message);

  Schedule& schedule_;
  Dice& dice_;
  std::map<std::pair<NodeId, NodeId>, Instant> last_arrival_;
};

}  // namespace inarow::testing
