// A connection while it speaks HTTP.
#pragma once

#include <span>

#include "server/net/addresses/address_limits.hpp"
#include "server/net/connections/asio_types.hpp"
#include "server/net/connections/registry.hpp"
#include "server/net/fairness/fair_shares.hpp"
#include "server/net/http/encoder.hpp"
#include "server/net/http/router.hpp"
#include "server/net/process_clock.hpp"

namespace inarow {

struct WebSocketDependencies;

// What an HTTP connection uses. All of them share one of these.
struct HttpDependencies {
  ProcessClock& clock;
  const NetPolicy& policy;
  ConnectionRegistry& registry;
  const TrustedProxies& proxies;
  AddressLimits& limits;
  FairShares& shares;
  Encoder& encoder;
  std::span<const Route> routes;
  const WebSocketDependencies& websocket;  // only handed on, at an upgrade
};

// Answers requests until the connection closes or becomes a WebSocket. Closes at once one whose address has
// too many.
void serve_http(const HttpDependencies& dependencies, Socket socket);

}  // namespace inarow
