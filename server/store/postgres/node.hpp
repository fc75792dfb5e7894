// What all the connections of one node have in common.
#pragma once

#include "server/play/ports/lease.hpp"
#include "server/store/postgres/set_up.hpp"

namespace inarow::postgres {

struct Node {
  Url url;
  NodeId id = 0;

  // For pg_stat_activity. The statements that end a node's connections know this form.
  [[nodiscard]] std::string connection_name(const std::string& job) const {
    return "inarow " + std::to_string(id) + " " + job;
  }
};

// Comes first on each of a node's connections.
inline void greet_as_node(Connection& connection) {
  connection.end_predecessors();
  check_version(connection);
}

}  // namespace inarow::postgres
