#include "server/net/websocket/service_link.hpp"

#include <fmt/core.h>

#include "server/play/play.hpp"

namespace inarow {

ServiceLink::ServiceLink(const NetPolicy& policy, Play& play, WebSocketSink& sink, AddressLimits& limits,
                         const Shutdown& shutdown, Metrics& metrics)
    : policy_(policy), play_(play), sink_(sink), limits_(limits), shutdown_(shutdown), metrics_(metrics) {}

Refused ServiceLink::connect(ConnectionId id, WebSocket& websocket, const IpAddress& client) {
  if (sink_.size() >= policy_.max_connections) {
    return refuse_as_too_many("The server", policy_.max_connections);
  }
  if (!limits_.add_websocket(client)) {
    return refuse_as_too_many("Your address", policy_.max_connections_per_address);
  }
  sink_.add(id, websocket);
  metrics_.set_connections(sink_.size());
  play_.connect(id, client);
  return std::nullopt;
}

void ServiceLink::disconnect(ConnectionId id, const IpAddress& client, Moment now) {
  if (!sink_.remove(id)) return;
  limits_.remove_websocket(client);
  metrics_.set_connections(sink_.size());
  play_.disconnect(id, now);
}

bool ServiceLink::receive(ConnectionId id, std::string_view text, Moment now) {
  if (shutdown_.phase() != Shutdown::Phase::serving) return true;
  return play_.receive(id, text, now);
}

bool ServiceLink::has_said_hello(ConnectionId id) const { return play_.has_said_hello(id); }

Refusal ServiceLink::refuse_as_too_many(std::string_view whose, std::size_t limit) {
  metrics_.refused(ErrorCode::too_many);
  return {ErrorCode::too_many,
          fmt::format("{} is at its limit of {} connections. Try again later.", whose, limit)};
}

}  // namespace inarow
