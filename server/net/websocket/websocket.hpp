// What the sink, the flush queue and its own socket may ask of a WebSocket connection.
#pragma once

#include <boost/intrusive/list_hook.hpp>
#include <optional>
#include <string_view>

#include "server/net/connections/connection.hpp"
#include "server/net/sockets/batched_calls.hpp"
#include "server/play/ports/sink.hpp"

namespace inarow {

// A connection's place in the `FlushQueue`, which it leaves when it is destroyed.
using FlushQueueHook =
    boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>>;

// None of these calls the `Service` or destroys the connection. They post such work to the event loop.
class WebSocket : public Connection, public FlushQueueHook {
 public:
  // As in `Sink`.
  virtual void send(std::string_view text) = 0;
  virtual void send_update(const Update& update) = 0;
  virtual void expel(Expulsion cause) = 0;
  virtual void resume() = 0;

  // Gives the kernel the output that has gathered, and adds none. Short output is returned instead, for the
  // caller to send with that of others. It then owes a call of `end_flush`, before any other.
  virtual std::optional<Transfer> flush() = 0;
  virtual void end_flush(std::size_t bytes_sent) = 0;
  // Asked before each read of the socket. After false, it owes a call of `BufferedSocket::continue_reading`.
  virtual bool may_read_socket() = 0;
};

}  // namespace inarow
