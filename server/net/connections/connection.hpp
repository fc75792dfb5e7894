// What the server may ask of any open connection, HTTP or WebSocket.
#pragma once

#include "server/play/time/time.hpp"

namespace inarow {

// Either call may go on to the `Service`, so neither may be made from inside a call of the sink.
class Connection {
 public:
  virtual ~Connection() = default;

  // Called a few times within each time-out.
  virtual void check_timeouts(Instant now) = 0;
  // Begins an orderly close, because the server is stopping.
  virtual void shut_down() = 0;
};

}  // namespace inarow
