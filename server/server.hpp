// The whole server: storage, play, opponents and the network, wired together.
#pragma once

#include <cstdint>
#include <string>

#include "server/net/net_policy.hpp"
#include "server/play/policy.hpp"

namespace inarow {

struct ServerOptions {
  std::string host = "127.0.0.1";
  std::uint16_t port = 8080;
  std::string database = "inarow.db";
  std::string log_level = "info";
  std::size_t search_threads = 1;
  Policy play;
  NetPolicy net;
};

// Returns after SIGINT or SIGTERM. Throws std::runtime_error, with one line for the user, if it cannot start.
void serve(const ServerOptions& options);

}  // namespace inarow
