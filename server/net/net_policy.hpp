// The limits and time-outs of connections that an operator can set.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "server/play/time/rate_limit.hpp"

namespace inarow {

struct NetPolicy {
  static constexpr std::size_t min_admin_token_size = 16;

  std::vector<std::string> allowed_origins;
  std::vector<std::string> trusted_proxies;
  std::string web_root;          // empty for the built-in client
  std::string admin_token;       // empty for no admin routes
  bool stops_on_signals = true;  // SIGINT and SIGTERM
  bool io_uring = true;          // where the system allows it

  Duration request_timeout = std::chrono::seconds(10);
  Duration hello_timeout = std::chrono::seconds(10);
  Duration ping_interval = std::chrono::seconds(20);
  Duration silence_timeout = std::chrono::seconds(60);
  Duration close_timeout = std::chrono::seconds(3);

  std::size_t max_message_bytes = std::size_t{16} << 10;
  std::size_t max_output_bytes = std::size_t{2} << 20;
  // Two for each tournament that a connection can follow at once. Further updates count as any other output.
  std::size_t max_waiting_updates = 600;
  std::size_t max_connections = 50'000;

  bool address_limits = true;
  std::size_t max_connections_per_address = 256;
  std::size_t max_http_connections_per_address = 1024;
  // Of a thread's time, in each of the lanes of `FairShares`.
  double address_share = 0.15;
  // The burst lets two classes behind one address load the page, of some 50 files, at the same moment.
  Rate http_requests{200, 4000};
  Rate wrong_admin_tokens{0.2, 20};
};

}  // namespace inarow
