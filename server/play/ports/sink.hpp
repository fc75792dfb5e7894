// What `play` needs of the network: somewhere to put each connection's output.
#pragma once

#include <cstdint>
#include <string_view>

namespace inarow {

// Never reused, so output for a connection that has gone is simply dropped.
using ConnectionId = std::uint64_t;

// None of these may call the `Service` before returning, and `Service::receive` calls none of them.
class Sink {
 public:
  virtual ~Sink() = default;

  virtual void send(ConnectionId connection, std::string_view text) = 0;
  virtual void expel(ConnectionId connection) = 0;
  // The connection's next request may be read, after `Service::receive` returned false.
  virtual void resume(ConnectionId connection) = 0;
};

}  // namespace inarow
