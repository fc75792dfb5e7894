// Counts a search's work against its budget.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "engine/search/searcher.hpp"

namespace inarow::search {

class Meter {
 public:
  explicit Meter(Budget budget) : budget_(budget) { poll(); }
  // A share of what `whole` has left, and at most `nodes`. Its work is charged to `whole` when it ends.
  Meter(Meter& whole, double share, std::int64_t nodes = Budget{}.nodes)
      : budget_(whole.budget_), whole_(&whole) {
    const auto now = Clock::now();
    if (share < 1 && budget_.deadline > now) {
      budget_.deadline = now + std::chrono::duration_cast<Clock::duration>((budget_.deadline - now) * share);
    }
    if (share < 1) budget_.nodes = static_cast<std::int64_t>(static_cast<double>(budget_.nodes) * share);
    budget_.nodes = std::min(budget_.nodes, nodes);
    poll();
  }
  ~Meter() {
    if (whole_ == nullptr) return;
    whole_->budget_.nodes -= visited_;
    whole_->visited_ += visited_;
    whole_->poll();
  }
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;

  void visit() {
    --budget_.nodes;
    if (++visited_ % nodes_per_poll == 0) poll();
  }
  [[nodiscard]] bool spent() const { return spent_; }

  // `spent` may lag by a few nodes; this looks at the clock now.
  bool poll() {
    spent_ = spent_ || budget_.nodes <= 0 || Clock::now() >= budget_.deadline ||
             (budget_.stop != nullptr && budget_.stop->load(std::memory_order_relaxed));
    return spent_;
  }

 private:
  using Clock = std::chrono::steady_clock;
  // Few, since one position of a crowded 100×100 board can take a tenth of a millisecond.
  static constexpr int nodes_per_poll = 8;

  Budget budget_;
  Meter* whole_ = nullptr;
  std::int64_t visited_ = 0;
  bool spent_ = false;
};

}  // namespace inarow::search
