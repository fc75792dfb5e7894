// The WebSockets that have gained output since they were last flushed.
#pragma once

#include <boost/intrusive/list.hpp>

#include "server/net/websocket/websocket.hpp"

namespace inarow {

class FlushQueue {
 public:
  // One that is already waiting keeps its place.
  void add(WebSocket& websocket) {
    if (!websocket.is_linked()) waiting_.push_back(websocket);
  }

  [[nodiscard]] bool empty() const { return waiting_.empty(); }

  void flush() {
    while (!waiting_.empty()) {
      WebSocket& websocket = waiting_.front();
      waiting_.pop_front();
      websocket.flush();
    }
  }

 private:
  boost::intrusive::list<WebSocket, boost::intrusive::constant_time_size<false>> waiting_;
};

}  // namespace inarow
