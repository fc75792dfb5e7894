// The one entry to `net`: it listens, and runs the main thread's event loop.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "server/net/http/router.hpp"
#include "server/net/metrics.hpp"
#include "server/net/net_policy.hpp"
#include "server/play/play.hpp"
#include "server/play/ports/answer.hpp"

namespace inarow {

// It must outlive whatever is given its sink or its `Post`, or holds a `Respond`.
class Network {
 public:
  // Throws std::runtime_error, with one line for the user, if it cannot listen.
  Network(const std::string& host, std::uint16_t port);
  ~Network();

  [[nodiscard]] std::string url() const;
  // Where other machines can reach the server, if it listens on every interface.
  [[nodiscard]] std::vector<std::string> lan_urls() const;

  // For the main thread alone.
  ReadClock clock();
  Sink& sink();
  Post poster();

  // Serves until `stop` or a signal, and then shuts down. Call it once.
  void run(const NetPolicy& policy, Play& play, std::span<const Route> routes, Metrics& metrics);

  // From any thread.
  void stop();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace inarow
