// The WebSockets that have gained output since they were last flushed.
#pragma once

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <boost/intrusive/list.hpp>

#include "server/net/websocket/websocket.hpp"

namespace inarow {

class FlushQueue {
 public:
  explicit FlushQueue(BatchedCalls& calls) : calls_(calls) {}

  // One that is already waiting keeps its place.
  void add(WebSocket& websocket) {
    if (!websocket.is_linked()) waiting_.push_back(websocket);
  }

  [[nodiscard]] bool empty() const { return waiting_.empty(); }

  void flush() {
    while (!waiting_.empty()) flush_batch();
  }

 private:
  void flush_batch() {
    boost::container::static_vector<WebSocket*, BatchedCalls::max_transfers> senders;
    boost::container::static_vector<Transfer, BatchedCalls::max_transfers> sends;
    while (!waiting_.empty() && sends.size() < BatchedCalls::max_transfers) {
      WebSocket& websocket = waiting_.front();
      waiting_.pop_front();
      if (const auto send = websocket.flush()) {
        senders.push_back(&websocket);
        sends.push_back(*send);
      }
    }
    calls_.send({sends.data(), sends.size()});
    for (std::size_t index = 0; index < sends.size(); ++index) {
      senders[index]->end_flush(std::max<std::ptrdiff_t>(0, sends[index].result));
    }
  }

  BatchedCalls& calls_;
  boost::intrusive::list<WebSocket, boost::intrusive::constant_time_size<false>> waiting_;
};

}  // namespace inarow
