#include "server/net/sockets/socket_poller.hpp"

#include <sys/epoll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/container/static_vector.hpp>
#include <cassert>
#include <cerrno>
#include <system_error>
#include <utility>

namespace inarow {
namespace {

// Edge-triggered, so that a socket which is not being read is reported once, and not in every turn.
constexpr std::uint32_t input_events = EPOLLIN | EPOLLRDHUP | EPOLLET;
constexpr std::uint32_t failure_events = EPOLLHUP | EPOLLERR;

int open_epoll() {
  const int descriptor = epoll_create1(EPOLL_CLOEXEC);
  if (descriptor < 0) throw std::system_error(errno, std::system_category(), "epoll");
  return descriptor;
}

}  // namespace

SocketPoller::SocketPoller(asio::io_context& io, BatchedCalls& calls)
    : epoll_(io, open_epoll()), calls_(calls) {
  await_events();
}

void SocketPoller::await_events() {
  epoll_.async_wait(asio::posix::descriptor_base::wait_read, [this](error_code cancelled) {
    if (cancelled) return;
    serve_events();
    await_events();
  });
}

// No handler runs in here, so every socket that epoll names stays alive.
void SocketPoller::serve_events() {
  std::array<epoll_event, BatchedCalls::max_transfers> events;
  const int count = std::max(0, epoll_wait(epoll_.native_handle(), events.data(), events.size(), 0));

  boost::container::static_vector<PolledSocket*, BatchedCalls::max_transfers> readers;
  boost::container::static_vector<Transfer, BatchedCalls::max_transfers> reads;
  for (const epoll_event& event : std::span(events).first(count)) {
    auto* socket = static_cast<PolledSocket*>(event.data.ptr);
    socket->note_events(event.events);
    if (!socket->on_read_ || !socket->may_have_input_) continue;
    readers.push_back(socket);
    reads.push_back(socket->waiting_read());
  }
  calls_.receive({reads.data(), reads.size()});
  for (std::size_t index = 0; index < reads.size(); ++index) readers[index]->end_read(reads[index].result);
}

PolledSocket::PolledSocket(SocketPoller& poller, Socket socket)
    : poller_(poller), socket_(std::move(socket)) {
  if (watch(EPOLL_CTL_ADD, socket_.native_handle(), input_events)) descriptor_ = socket_.release();
}

// One that was never released ends with the server, perhaps after the poller.
PolledSocket::~PolledSocket() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

bool PolledSocket::watch(int operation, int descriptor, std::uint32_t events) {
  epoll_event wanted{.events = events, .data = {.ptr = this}};
  return epoll_ctl(poller_.epoll_.native_handle(), operation, descriptor, &wanted) == 0;
}

void PolledSocket::note_events(std::uint32_t events) {
  if ((events & (EPOLLRDHUP | failure_events)) != 0) has_hung_up_ = true;
  if ((events & EPOLLIN) != 0 || has_hung_up_) may_have_input_ = true;
  if ((events & (EPOLLOUT | failure_events)) == 0 || !on_writable_) return;
  watch(EPOLL_CTL_MOD, descriptor_, input_events);
  complete_wait();
}

void PolledSocket::async_read_some(asio::mutable_buffer buffer, ReadHandler handler) {
  assert(!on_read_ && buffer.size() > 0);
  buffer_ = buffer;
  on_read_.swap(handler);
  if (descriptor_ < 0) return complete_read(asio::error::operation_aborted, 0);
  if (!may_have_input_) return;
  Transfer read = waiting_read();
  poller_.calls_.receive({&read, 1});
  end_read(read.result);
}

void PolledSocket::end_read(std::ptrdiff_t result) {
  // A read that does not fill its buffer has taken everything, except perhaps the end of the connection.
  may_have_input_ = std::cmp_equal(result, buffer_.size()) || has_hung_up_;
  if (result > 0) return complete_read({}, result);
  if (result == 0) return complete_read(asio::error::eof, 0);
  if (result != -EAGAIN) complete_read({static_cast<int>(-result), boost::system::system_category()}, 0);
}

void PolledSocket::complete_read(error_code error, std::size_t size) {
  asio::post(get_executor(),
             [handler = std::move(on_read_), error, size]() mutable { handler(error, size); });
}

// Changing the events makes epoll look afresh, so a socket that is writable already is reported.
void PolledSocket::async_wait_writable(std::function<void()> handler) {
  assert(!on_writable_);
  on_writable_ = std::move(handler);
  if (!watch(EPOLL_CTL_MOD, descriptor_, input_events | EPOLLOUT)) complete_wait();
}

void PolledSocket::complete_wait() { asio::post(get_executor(), std::exchange(on_writable_, nullptr)); }

Transfer PolledSocket::transfer_of(std::string_view bytes) const {
  return {descriptor_, const_cast<char*>(bytes.data()), bytes.size()};
}

std::ptrdiff_t PolledSocket::send(std::string_view bytes) {
  Transfer transfer = transfer_of(bytes);
  poller_.calls_.send({&transfer, 1});
  return transfer.result;
}

Socket& PolledSocket::release() {
  if (descriptor_ < 0) return socket_;
  const int descriptor = std::exchange(descriptor_, -1);
  watch(EPOLL_CTL_DEL, descriptor, 0);
  // Asio needs the family only to tell a socket's addresses.
  error_code error;
  socket_.assign(asio::ip::tcp::v4(), descriptor, error);
  if (error) ::close(descriptor);
  if (on_read_) complete_read(asio::error::operation_aborted, 0);
  if (on_writable_) complete_wait();
  return socket_;
}

}  // namespace inarow
