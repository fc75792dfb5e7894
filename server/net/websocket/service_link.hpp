// The way from the WebSockets to `play`, which learns only ids and strings. `WebSocketSink` is the way back.
#pragma once

#include <string_view>

#include "protocol/refusal.hpp"
#include "server/net/addresses/address_limits.hpp"
#include "server/net/connections/shutdown.hpp"
#include "server/net/metrics.hpp"
#include "server/net/websocket/websocket_sink.hpp"

namespace inarow {

class Play;

// Every call goes on to `Play`, so none may be made from inside a call of the sink.
class ServiceLink {
 public:
  ServiceLink(const NetPolicy& policy, Play& play, WebSocketSink& sink, AddressLimits& limits,
              const Shutdown& shutdown, Metrics& metrics);

  // Refuses a connection past the server's limit or its address's.
  Refused connect(ConnectionId id, WebSocket& websocket, const IpAddress& client);
  // Does nothing for a connection that was refused, or is already disconnected.
  void disconnect(ConnectionId id, const IpAddress& client, Moment now);
  // After false, read no more until `WebSocket::resume`.
  bool receive(ConnectionId id, std::string_view text, Moment now);
  [[nodiscard]] bool has_said_hello(ConnectionId id) const;

 private:
  Refusal refuse_as_too_many(std::string_view whose, std::size_t limit);

  const NetPolicy& policy_;
  Play& play_;
  WebSocketSink& sink_;
  AddressLimits& limits_;
  const Shutdown& shutdown_;
  Metrics& metrics_;
};

}  // namespace inarow
