#include "engine/search/limits/budget_tracker.hpp"

#include <algorithm>
#include <utility>

namespace inarow::search {

BudgetTracker::BudgetTracker(Budget budget) : BudgetTracker(std::move(budget), nullptr) {}

BudgetTracker::BudgetTracker(Budget budget, BudgetTracker* parent)
    : budget_(std::move(budget)), parent_(parent), expired_(parent != nullptr && parent->expired_) {
  check_expired();
}

BudgetTracker::~BudgetTracker() {
  if (parent_ != nullptr) parent_->charge(nodes_);
}

Budget BudgetTracker::rest() const {
  Budget left = budget_;
  left.nodes -= nodes_;
  return left;
}

BudgetTracker BudgetTracker::with_fraction_of_rest(double fraction) {
  Budget part = rest();
  // The whole of an endless budget would overflow on its way back from a double.
  if (fraction >= 1) return {std::move(part), this};
  if (const auto now = part.now(); now < part.deadline) {
    const auto time = (part.deadline - now) * fraction;
    part.deadline = now + std::chrono::duration_cast<Budget::TimePoint::duration>(time);
  }
  part.nodes = static_cast<std::int64_t>(static_cast<double>(part.nodes) * fraction);
  return {std::move(part), this};
}

BudgetTracker BudgetTracker::with_node_limit(std::int64_t nodes) {
  Budget part = rest();
  part.nodes = std::min(part.nodes, nodes);
  return {std::move(part), this};
}

bool BudgetTracker::check_expired() {
  const bool stopped = budget_.stop != nullptr && budget_.stop->load(std::memory_order_relaxed);
  expired_ = expired_ || stopped || nodes_ >= budget_.nodes || budget_.now() >= budget_.deadline;
  return expired_;
}

}  // namespace inarow::search
