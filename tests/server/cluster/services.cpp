#include "tests/server/cluster/services.hpp"

#include <algorithm>

namespace inarow::testing {

void Schedule::pass(Duration time) {
  const Instant end = now_ + time;
  while (!tasks_.empty() && tasks_.begin()->first <= end) {
    const auto task = tasks_.extract(tasks_.begin());
    now_ = task.key();
    task.mapped()();
  }
  now_ = end;
}

std::optional<Epoch> FencedDisk::take(NodeId node) {
  if (schedule_.now() < lease_until_) return std::nullopt;
  if (epoch_ > 0) ++sightings_["a takeover"];
  holder_ = node;
  lease_until_ = schedule_.now() + Lease::length;
  return ++epoch_;
}

bool FencedDisk::renew(NodeId node, Epoch epoch) {
  if (is_held_by(node, epoch)) lease_until_ = schedule_.now() + Lease::length;
  return is_held_by(node, epoch);
}

void FencedDisk::give_up(NodeId node, Epoch epoch) {
  if (!is_held_by(node, epoch)) return;
  ++sightings_["a lease given up"];
  holder_ = 0;
  lease_until_ = schedule_.now();
}

bool FencedDisk::check_in(NodeId node, bool has_bus) {
  has_bus_until_[node] = has_bus ? schedule_.now() + Lease::length : Instant();
  return std::ranges::any_of(has_bus_until_, [&](const auto& other) {
    return other.first != node && other.second > schedule_.now();
  });
}

std::optional<Loaded> FencedDisk::commit(NodeId node, Epoch epoch, const Batch& batch) {
  if (batch.has_changes()) {
    if (has_fence && !is_held_by(node, epoch)) {
      ++sightings_["a write stopped by the fence"];
      return std::nullopt;
    }
    disk.write(batch, ++last_batch_);
  }
  return batch.wanted.empty() ? Loaded{} : disk.database().load(batch.wanted);
}

void LossyBus::publish(NodeId from, std::optional<NodeId> to, const std::string& message) {
  if (to) return carry(from, *to, message);
  for (const auto& [node, hear] : subscribers) carry(from, node, message);
}

void LossyBus::carry(NodeId from, NodeId to, const std::string& message) {
  const Instant now = schedule_.now();
  const auto deliver = [this, to, message] {
    if (subscribers.contains(to)) subscribers.at(to)(message);
  };
  if (const Instant back_at = std::max(cut_off_until[from], cut_off_until[to]); now < back_at) {
    if (dice_.chance(20)) schedule_.at(back_at + Millis(dice_.below(2000)), deliver);
    return;
  }
  if (now < lossy_until && dice_.chance(3)) return;
  Instant& arrival = last_arrival_[{from, to}];
  arrival = std::max(arrival, now + Millis(dice_.below(now < slow_until ? 1800 : 8)));
  if (to == trickles_to) arrival += Millis(500);
  schedule_.at(arrival, deliver);
}

}  // namespace inarow::testing
