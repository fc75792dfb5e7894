// The whole server: storage, play, opponents and the network, wired together.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "server/cluster/bus_options.hpp"
#include "server/net/net_policy.hpp"
#include "server/play/policy.hpp"

namespace inarow {

struct ServerOptions {
  std::string host = "127.0.0.1";
  std::uint16_t port = 8080;
  std::string database = "inarow.db";  // an SQLite file, or a PostgreSQL URL
  cluster::BusOptions bus;             // only with PostgreSQL
  std::string log_level = "info";
  std::size_t search_threads = 1;
  Policy play;
  NetPolicy net;
};

// Returns after SIGINT or SIGTERM. Throws std::runtime_error, with one line for the user, if it cannot start.
void serve(const ServerOptions& options);

// The same server on a thread of its own, for as long as this object lasts. It leaves signals to its owner.
class BackgroundServer {
 public:
  // Throws as `serve` does.
  explicit BackgroundServer(ServerOptions options);
  ~BackgroundServer();
  BackgroundServer(const BackgroundServer&) = delete;
  BackgroundServer& operator=(const BackgroundServer&) = delete;

  // Begins the shutdown that the destructor waits for. No clock runs from here on.
  void stop();

  // Such as http://127.0.0.1:8080.
  [[nodiscard]] const std::string& url() const;

 private:
  struct Running;
  std::unique_ptr<Running> running_;
};

}  // namespace inarow
