// The `Lease`, as one row that goes by the database's clock.
#pragma once

#include "server/store/postgres/node.hpp"

namespace inarow::postgres {

class LeaseRow final : public Lease {
 public:
  explicit LeaseRow(const Node& node);

  std::optional<Epoch> take() override;
  bool renew(Epoch epoch) override;
  void give_up(Epoch epoch) override;
  bool check_in(bool has_bus) override;

 private:
  std::optional<Epoch> try_to_take();

  NodeId node_;
  Connection connection_;
  // The epoch that a `take` has got if it landed, while its answer is missing.
  std::optional<Epoch> unanswered_;
};

// A node's first `check_in`, which belongs in the transaction that checked the schema's version.
void enrol(Connection& connection, NodeId node);

}  // namespace inarow::postgres
