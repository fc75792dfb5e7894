// The open connections, each under an id that is never used again.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "server/net/connections/connection.hpp"
#include "server/play/ports/sink.hpp"

namespace inarow {

// It keeps a connection alive even while none of its operations is pending, and never calls one.
class ConnectionRegistry {
 public:
  ConnectionId add(std::shared_ptr<Connection> connection) {
    connections_.emplace(++last_id_, std::move(connection));
    return last_id_;
  }

  void remove(ConnectionId id) { connections_.erase(id); }

  [[nodiscard]] bool empty() const { return connections_.empty(); }

  // A copy, so that connections may remove themselves while it is walked.
  [[nodiscard]] std::vector<std::shared_ptr<Connection>> all() const {
    std::vector<std::shared_ptr<Connection>> copy;
    copy.reserve(connections_.size());
    for (const auto& [id, connection] : connections_) copy.push_back(connection);
    return copy;
  }

 private:
  ConnectionId last_id_ = 0;
  std::unordered_map<ConnectionId, std::shared_ptr<Connection>> connections_;
};

}  // namespace inarow
