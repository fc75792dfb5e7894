// The layer under Beast's WebSocket stream: it gathers a connection's output for one `send` a turn.
#pragma once

#include <boost/asio/append.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/role.hpp>
#include <cerrno>
#include <string_view>

#include "server/net/sockets/socket_poller.hpp"
#include "server/net/websocket/flush_queue.hpp"
#include "server/net/websocket/output_buffer.hpp"

namespace inarow {

// Beast's own writes (the handshake, pings, pongs and closes) are taken whole and at once. So they never
// wait behind a stalled client, and our frames can only fall between theirs.
class BufferedSocket {
 public:
  using executor_type = Executor;

  // Any output puts `owner` in the queue.
  BufferedSocket(Socket socket, SocketPoller& poller, FlushQueue& flush_queue, WebSocket& owner)
      : socket_(poller, std::move(socket)), flush_queue_(flush_queue), owner_(owner) {}

  PolledSocket& socket() { return socket_; }
  [[nodiscard]] const OutputBuffer& output() const { return output_; }

  void write_text(std::string_view text) {
    output_.append_text_frame(text);
    flush_queue_.add(owner_);
  }

  void write_update(const Update& update) {
    output_.append_update(update);
    flush_queue_.add(owner_);
  }

  void merge_update(const Update& update) {
    output_.merge_update(update);
    flush_queue_.add(owner_);
  }

  // Sends what the kernel will take now, up to `max_bytes`. Returns false if the connection is broken.
  bool send_some(std::size_t max_bytes) {
    while (max_bytes > 0 && !output_.empty()) {
      const std::string_view bytes = output_.next_bytes().substr(0, max_bytes);
      const std::ptrdiff_t sent = socket_.send(bytes);
      if (sent < 0) return sent == -EAGAIN;
      output_.mark_sent(sent);
      if (sent < std::ssize(bytes)) break;
      max_bytes -= sent;
    }
    return true;
  }

  // The same in two steps, for a caller that sends for many sockets at once.
  Transfer next_transfer() { return socket_.transfer_of(output_.next_bytes()); }
  void mark_sent(std::size_t count) { output_.mark_sent(count); }

  // Starts the read that the owner put off, if there is one.
  void continue_reading() {
    if (postponed_read_) socket_.async_read_some(postponed_buffer_, std::move(postponed_read_));
  }

  // The rest is what Beast needs of a stream.
  executor_type get_executor() { return socket_.get_executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    const asio::mutable_buffer buffer = boost::beast::buffers_front(buffers);
    if (owner_.may_read_socket()) return socket_.async_read_some(buffer, std::forward<Handler>(handler));
    postponed_buffer_ = buffer;
    PolledSocket::ReadHandler(std::forward<Handler>(handler)).swap(postponed_read_);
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
  PolledSocket socket_;
  FlushQueue& flush_queue_;
  WebSocket& owner_;
  OutputBuffer output_;
  asio::mutable_buffer postponed_buffer_;
  PolledSocket::ReadHandler postponed_read_;
};

// Beast calls these to end a connection. Output may be unsent, so the owner does that instead.
template <class Handler>
void async_teardown(boost::beast::role_type /*role*/, BufferedSocket& socket, Handler&& handler) {
  asio::post(socket.get_executor(), asio::append(std::forward<Handler>(handler), error_code()));
}

inline void beast_close_socket(BufferedSocket& /*socket*/) {}

}  // namespace inarow
