// What stands behind the network: storage, `play` and the opponents, on one machine or as one node of
// several.
#pragma once

#include <memory>

#include "server/net/metrics.hpp"
#include "server/net/network.hpp"
#include "server/play/ports/history.hpp"
#include "server/server.hpp"

namespace inarow {

class Backend {
 public:
  virtual ~Backend() = default;

  virtual Play& play() = 0;
  virtual History& history() = 0;
};

// Both throw std::runtime_error, with one line for the user.
std::unique_ptr<Backend> open_lone_backend(const ServerOptions& options, Network& network, Metrics& metrics);
std::unique_ptr<Backend> open_node_backend(const ServerOptions& options, Network& network, Metrics& metrics);

}  // namespace inarow
