// Finds the WebSockets that have input, and reads them in one batch.
//
// Asio alone would read each by itself, and try again as soon as the next read is asked for. A player has
// nothing more to say just after a move, so half of all reads would be in vain.
#pragma once

#include <boost/asio/any_completion_handler.hpp>
#include <boost/asio/posix/basic_stream_descriptor.hpp>
#include <cstdint>
#include <functional>
#include <string_view>

#include "server/net/connections/asio_types.hpp"
#include "server/net/sockets/batched_calls.hpp"

namespace inarow {

// An epoll set of its own, for which Asio waits as for any other descriptor.
class SocketPoller {
 public:
  SocketPoller(asio::io_context& io, BatchedCalls& calls);

 private:
  friend class PolledSocket;

  void await_events();
  void serve_events();

  asio::posix::basic_stream_descriptor<Executor> epoll_;
  BatchedCalls& calls_;
};

// A connected socket, out of Asio's hands until `release`. Handlers are always posted, never called directly.
// It keeps those that wait, so they must not own it.
class PolledSocket {
 public:
  // Use its `swap`: in Boost 1.81, assigning one overflows the stack.
  using ReadHandler = asio::any_completion_handler<void(error_code, std::size_t)>;

  // If the poller cannot take the socket, this begins as it would be after `release`.
  PolledSocket(SocketPoller& poller, Socket socket);
  ~PolledSocket();
  PolledSocket(const PolledSocket&) = delete;
  PolledSocket& operator=(const PolledSocket&) = delete;

  Executor get_executor() { return socket_.get_executor(); }

  // One at a time, into a buffer that is not empty.
  void async_read_some(asio::mutable_buffer buffer, ReadHandler handler);
  // One at a time. It also ends when the connection does.
  void async_wait_writable(std::function<void()> handler);

  // For `BatchedCalls::send`, or for `send`, which is a batch of one.
  [[nodiscard]] Transfer transfer_of(std::string_view bytes) const;
  std::ptrdiff_t send(std::string_view bytes);

  // True even if what the client sent before is still unread.
  [[nodiscard]] bool has_hung_up() const { return has_hung_up_; }

  // Gives the socket back to Asio, to be closed. All operations here fail from then on, those waiting
  // included.
  Socket& release();

 private:
  friend class SocketPoller;

  bool watch(int operation, int descriptor, std::uint32_t events);
  void note_events(std::uint32_t events);
  [[nodiscard]] Transfer waiting_read() const { return {descriptor_, buffer_.data(), buffer_.size()}; }
  void end_read(std::ptrdiff_t result);
  void complete_read(error_code error, std::size_t size);
  void complete_wait();

  SocketPoller& poller_;
  int descriptor_ = -1;
  bool may_have_input_ = false;
  bool has_hung_up_ = false;
  asio::mutable_buffer buffer_;
  ReadHandler on_read_;
  std::function<void()> on_writable_;
  Socket socket_;  // not open while `descriptor_` is
};

}  // namespace inarow
