// What a WebSocket connection uses. All of them share one of these.
#pragma once

#include "server/net/connections/registry.hpp"
#include "server/net/fairness/fair_shares.hpp"
#include "server/net/net_policy.hpp"
#include "server/net/process_clock.hpp"
#include "server/net/sockets/socket_poller.hpp"
#include "server/net/websocket/flush_queue.hpp"
#include "server/net/websocket/service_link.hpp"

namespace inarow {

struct WebSocketDependencies {
  ProcessClock& clock;
  const NetPolicy& policy;
  ConnectionRegistry& registry;
  FairShares& shares;
  SocketPoller& poller;
  FlushQueue& flush_queue;
  ServiceLink& service_link;
};

}  // namespace inarow
