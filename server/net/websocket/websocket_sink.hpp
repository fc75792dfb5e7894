// The way from `play` to the WebSockets: it finds a connection by its id.
#pragma once

#include <unordered_map>

#include "server/net/websocket/websocket.hpp"
#include "server/play/ports/sink.hpp"

namespace inarow {

// Holds just the connections for which `play` has a session.
class WebSocketSink final : public Sink {
 public:
  void add(ConnectionId id, WebSocket& websocket) { websockets_.emplace(id, &websocket); }
  // Returns false if it was not there.
  bool remove(ConnectionId id) { return websockets_.erase(id) > 0; }
  [[nodiscard]] std::size_t size() const { return websockets_.size(); }

  void send(ConnectionId id, std::string_view text) override {
    if (WebSocket* websocket = find(id)) websocket->send(text);
  }

  void send_update(ConnectionId id, const Update& update) override {
    if (WebSocket* websocket = find(id)) websocket->send_update(update);
  }

  void expel(ConnectionId id, Expulsion cause) override {
    if (WebSocket* websocket = find(id)) websocket->expel(cause);
  }

  void resume(ConnectionId id) override {
    if (WebSocket* websocket = find(id)) websocket->resume();
  }

 private:
  [[nodiscard]] WebSocket* find(ConnectionId id) const {
    const auto found = websockets_.find(id);
    return found == websockets_.end() ? nullptr : found->second;
  }

  std::unordered_map<ConnectionId, WebSocket*> websockets_;
};

}  // namespace inarow
