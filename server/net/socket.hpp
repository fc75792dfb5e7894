// Asio's types on the one-thread context's own executor, which spares each operation a virtual call.
#pragma once

#include <boost/asio/basic_waitable_timer.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <chrono>

namespace inarow {

namespace asio = boost::asio;

using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using Acceptor = asio::basic_socket_acceptor<asio::ip::tcp, Executor>;
using Timer = asio::basic_waitable_timer<std::chrono::steady_clock,
                                         asio::wait_traits<std::chrono::steady_clock>, Executor>;
using Fault = boost::system::error_code;

// Closes at once, discarding what is unsent, so that a stalled peer holds nothing of ours.
inline void cut(Socket& socket) {
  Fault ignored;
  socket.set_option(Socket::linger(true, 0), ignored);
  socket.close(ignored);
}

// Says that we are done, and reads until the peer is too: closing with input unread would reset the
// connection, and could cost the peer our last words.
template <class Done>
void hang_up(Socket& socket, Done done) {
  static std::array<char, 4096> discarded;
  Fault ignored;
  socket.shutdown(Socket::shutdown_send, ignored);
  socket.async_read_some(asio::buffer(discarded), [&socket, done](Fault fault, std::size_t) {
    if (fault) return done();
    hang_up(socket, done);
  });
}

}  // namespace inarow
