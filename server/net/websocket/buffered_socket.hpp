// The layer under Beast's WebSocket stream: it gathers a connection's output for one `send` a turn.
#pragma once

#include <boost/asio/append.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/role.hpp>
#include <string_view>

#include "server/net/connections/asio_types.hpp"
#include "server/net/websocket/flush_queue.hpp"
#include "server/net/websocket/output_buffer.hpp"

namespace inarow {

// Beast's own writes (the handshake, pings, pongs and closes) are taken whole and at once. So they never
// wait behind a stalled client, and our frames can only fall between theirs.
class BufferedSocket {
 public:
  using executor_type = Executor;

  // Any output puts `owner` in the queue. The owner is never called from here.
  BufferedSocket(Socket socket, FlushQueue& flush_queue, WebSocket& owner)
      : socket_(std::move(socket)), flush_queue_(flush_queue), owner_(owner) {
    error_code ignored;
    socket_.non_blocking(true, ignored);
  }

  Socket& socket() { return socket_; }
  [[nodiscard]] std::size_t unsent_bytes() const { return output_.unsent().size(); }

  void write_text(std::string_view text) {
    output_.append_text_frame(text);
    flush_queue_.add(owner_);
  }

  // Sends what the kernel will take now. Returns false if the connection is broken.
  bool send_some() {
    if (unsent_bytes() == 0) return true;
    error_code error;
    output_.mark_sent(socket_.send(asio::buffer(output_.unsent()), 0, error));
    return !error || error == asio::error::would_block;
  }

  // The rest is what Beast needs of a stream.
  executor_type get_executor() { return socket_.get_executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    // One buffer makes it a `recv`, which is cheaper than `recvmsg`.
    socket_.async_read_some(boost::beast::buffers_front(buffers), std::forward<Handler>(handler));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    for (const auto buffer : boost::beast::buffers_range_ref(buffers)) {
      output_.append_encoded({static_cast<const char*>(buffer.data()), buffer.size()});
    }
    flush_queue_.add(owner_);
    asio::post(get_executor(),
               asio::append(std::forward<Handler>(handler), error_code(), asio::buffer_size(buffers)));
  }

 private:
  Socket socket_;
  FlushQueue& flush_queue_;
  WebSocket& owner_;
  OutputBuffer output_;
};

// Beast calls these to end a connection. Output may be unsent, so the owner does that instead.
template <class Handler>
void async_teardown(boost::beast::role_type /*role*/, BufferedSocket& socket, Handler&& handler) {
  asio::post(socket.get_executor(), asio::append(std::forward<Handler>(handler), error_code()));
}

inline void beast_close_socket(BufferedSocket& /*socket*/) {}

}  // namespace inarow
