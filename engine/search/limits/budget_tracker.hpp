// Counts a search's nodes and tells it when its budget has run out.
#pragma once

#include <cstdint>

#include "engine/search/limits/budget.hpp"

namespace inarow::search {

// Once expired, a tracker stays so. A search can therefore ask after a call whether that call was cut short.
class BudgetTracker {
 public:
  // Few, since one node of a crowded 100×100 board can take a tenth of a millisecond.
  static constexpr int nodes_per_check = 8;

  explicit BudgetTracker(Budget budget);
  ~BudgetTracker();
  BudgetTracker(const BudgetTracker&) = delete;
  BudgetTracker& operator=(const BudgetTracker&) = delete;

  // Trackers for one stage of a search. Their nodes are charged to this one when they are destroyed, and it
  // must not be used until then.
  [[nodiscard]] BudgetTracker with_fraction_of_rest(double fraction);
  [[nodiscard]] BudgetTracker with_node_limit(std::int64_t nodes);

  void count_node() {
    if (++nodes_ % nodes_per_check == 0) check_expired();
  }

  // Counts other work as so many nodes.
  void charge(std::int64_t nodes) {
    nodes_ += nodes;
    check_expired();
  }

  // The answer of the latest check, so up to `nodes_per_check` nodes old.
  [[nodiscard]] bool expired() const { return expired_; }

  // Checks every limit now. Long work that counts no nodes must call this itself.
  bool check_expired();

 private:
  BudgetTracker(Budget budget, BudgetTracker* parent);
  [[nodiscard]] Budget rest() const;

  Budget budget_;
  BudgetTracker* parent_;
  std::int64_t nodes_ = 0;
  bool expired_ = false;
};

}  // namespace inarow::search
