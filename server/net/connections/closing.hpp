// The ways in which a TCP connection ends: a reset, a lingering close, and the client hanging up.
#pragma once

#include <poll.h>

#include <array>

#include "server/net/connections/asio_types.hpp"

namespace inarow {

// True even if what the client sent before is still unread.
inline bool has_hung_up(Socket& socket) {
  pollfd watched{.fd = socket.native_handle(), .events = POLLRDHUP};
  return poll(&watched, 1, 0) > 0;
}

// Closes at once, discarding what is unsent, so that a stalled client holds nothing of ours.
inline void reset_connection(Socket& socket) {
  error_code ignored;
  socket.set_option(Socket::linger(true, 0), ignored);
  socket.close(ignored);
}

template <class Done>
void discard_input_until_eof(Socket& socket, const Done& done) {
  static std::array<char, 4096> discarded;
  socket.async_read_some(asio::buffer(discarded), [&socket, done](error_code error, std::size_t) {
    if (error) return done();
    discard_input_until_eof(socket, done);
  });
}

// Ends our output, and calls `done` once the client has ended its own and the socket can be closed. Closing
// with input unread would reset the connection, and the client could lose what we sent last.
template <class Done>
void begin_lingering_close(Socket& socket, const Done& done) {
  error_code ignored;
  socket.shutdown(Socket::shutdown_send, ignored);
  discard_input_until_eof(socket, done);
}

}  // namespace inarow
