// The layer under Beast's WebSocket stream: it gathers a connection's output for one `send` a turn.
#pragma once

#include <boost/asio/append.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/role.hpp>
#include <functional>
#include <string>
#include <string_view>

#include "server/net/socket.hpp"

namespace inarow {

// Beast's own writes (the handshake, pings, pongs and closes) are taken whole and at once. So they never
// wait behind a stalled peer, and our frames can only fall between theirs.
class Wire {
 public:
  using executor_type = Executor;

  // `written` is called whenever output is added.
  Wire(Socket socket, std::function<void()> written)
      : socket_(std::move(socket)), written_(std::move(written)) {
    Fault ignored;
    socket_.non_blocking(true, ignored);
  }

  executor_type get_executor() { return socket_.get_executor(); }
  Socket& socket() { return socket_; }
  [[nodiscard]] std::size_t unsent() const { return output_.size() - sent_; }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    // One buffer makes it a `recv`, which is cheaper than `recvmsg`.
    socket_.async_read_some(boost::beast::buffers_front(buffers), std::forward<Handler>(handler));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    const std::size_t start = output_.size();
    for (const auto buffer : boost::beast::buffers_range_ref(buffers)) {
      output_.append(static_cast<const char*>(buffer.data()), buffer.size());
    }
    const std::size_t size = output_.size() - start;
    if (size > 0 && output_[start] == close_frame) sealed_ = true;
    written_();
    asio::post(get_executor(), asio::append(std::forward<Handler>(handler), Fault(), size));
  }

  // One unfragmented text frame. Nothing may follow a close frame, so then it is dropped.
  void write_text(std::string_view text) {
    constexpr std::size_t two_byte_length = 126;
    constexpr std::size_t eight_byte_length = 127;
    if (sealed_) return;
    const std::size_t size = text.size();
    const int length_bytes = size < two_byte_length ? 0 : size <= 0xFFFF ? 2 : 8;
    output_ += text_frame;
    output_ += static_cast<char>(length_bytes == 0   ? size
                                 : length_bytes == 2 ? two_byte_length
                                                     : eight_byte_length);
    for (int byte = length_bytes - 1; byte >= 0; --byte) output_ += static_cast<char>(size >> (8 * byte));
    output_ += text;
    written_();
  }

  // Sends what the kernel will take now. Returns false if the connection is broken.
  bool send_some() {
    Fault fault;
    if (unsent() > 0) sent_ += socket_.send(asio::buffer(output_) + sent_, 0, fault);
    if (sent_ >= unsent()) {
      output_.erase(0, std::exchange(sent_, 0));
      if (output_.empty() && output_.capacity() > kept_capacity) output_.shrink_to_fit();
    }
    return !fault || fault == asio::error::would_block;
  }

 private:
  static constexpr char text_frame = '\x81';
  static constexpr char close_frame = '\x88';
  static constexpr std::size_t kept_capacity = 1024;

  Socket socket_;
  std::function<void()> written_;
  std::string output_;
  std::size_t sent_ = 0;
  bool sealed_ = false;
};

// Beast calls these to end a connection. Output may be unsent, so the wire's owner does that instead.
template <class Handler>
void async_teardown(boost::beast::role_type /*role*/, Wire& wire, Handler&& handler) {
  asio::post(wire.get_executor(), asio::append(std::forward<Handler>(handler), Fault()));
}

inline void beast_close_socket(Wire& /*wire*/) {}

}  // namespace inarow
