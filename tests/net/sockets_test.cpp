// Real TCP connections on loopback, with io_uring where this machine has it and without.
#include <doctest/doctest.h>

#include <array>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <deque>
#include <random>
#include <string>
#include <vector>

#include "server/net/sockets/socket_poller.hpp"

namespace inarow {
namespace {

struct Link {
  Link(SocketPoller& poller, Socket accepted, Socket connected)
      : server(poller, std::move(accepted)), client(std::move(connected)) {}

  void client_sends(std::string_view bytes) { asio::write(client, asio::buffer(bytes)); }

  void begin_read(std::size_t max_bytes = 64) {
    is_reading = true;
    server.async_read_some(asio::buffer(buffer, max_bytes), [this](error_code failure, std::size_t size) {
      is_reading = false;
      error = failure;
      received.append(buffer.data(), size);
    });
  }

  PolledSocket server;
  Socket client;
  std::array<char, 64> buffer{};
  bool is_reading = false;
  std::string received;
  error_code error;
};

bool with_and_without_io_uring() {
  bool with_io_uring = false;
  SUBCASE("with io_uring") { with_io_uring = true; }
  SUBCASE("without") {}
  return with_io_uring;
}

struct Loopback {
  Link& connect() {
    Socket client(io);
    client.connect(acceptor.local_endpoint());
    client.set_option(asio::ip::tcp::no_delay(true));
    return links.emplace_back(poller, acceptor.accept(), std::move(client));
  }

  template <class Condition>
  void run_until(Condition is_met) {
    while (!is_met()) REQUIRE(io.run_one_for(std::chrono::seconds(20)) == 1);
  }

  void read(Link& link) {
    link.begin_read();
    run_until([&] { return !link.is_reading; });
  }

  asio::io_context io;
  Acceptor acceptor{io, {asio::ip::address_v4::loopback(), 0}};
  BatchedCalls calls{with_and_without_io_uring()};
  SocketPoller poller{io, calls};
  std::deque<Link> links;
};

// Returns how many bytes it took.
std::size_t fill_kernel_buffers(Link& link) {
  const std::string block(std::size_t{1} << 16, 'a');
  std::size_t total = 0;
  for (std::ptrdiff_t sent = 0; sent >= 0; sent = link.server.send(block)) total += sent;
  return total;
}

TEST_CASE_FIXTURE(Loopback, "each send of a batch has its own result, and none waits or raises a signal") {
  Link& healthy = connect();
  Link& full = connect();
  Link& ended = connect();
  fill_kernel_buffers(full);
  shutdown(ended.server.transfer_of("").descriptor, SHUT_WR);

  const std::string large(std::size_t{1} << 25, 'b');
  std::array sends{full.server.transfer_of(large), ended.server.transfer_of("no"),
                   healthy.server.transfer_of("yes")};
  calls.send(sends);
  // The kernel may have made a little room since it was full.
  CHECK((sends[0].result == -EAGAIN || (sends[0].result > 0 && sends[0].result < std::ssize(large))));
  CHECK(sends[1].result == -EPIPE);
  CHECK(sends[2].result == 3);
  std::string arrived(3, ' ');
  asio::read(healthy.client, asio::buffer(arrived));
  CHECK(arrived == "yes");
}

TEST_CASE_FIXTURE(Loopback, "a batch of reads waits for no socket") {
  std::string first(8, ' ');
  std::string second(8, ' ');
  std::array reads{connect().server.transfer_of(first), connect().server.transfer_of(second)};
  calls.receive(reads);
  CHECK(reads[0].result == -EAGAIN);
  CHECK(reads[1].result == -EAGAIN);
}

TEST_CASE_FIXTURE(Loopback, "every byte arrives in order, however writes, reads and pauses fall") {
  std::mt19937 random(17);
  std::vector<std::string> sent(2 * BatchedCalls::max_transfers + 3);
  while (links.size() < sent.size()) connect();
  for (int round = 0; round < 40; ++round) {
    for (std::size_t index = 0; index < links.size(); ++index) {
      std::string bytes(random() % 6, ' ');
      for (char& byte : bytes) byte = static_cast<char>(random());
      links[index].client_sends(bytes);
      sent[index] += bytes;
      if (!links[index].is_reading && random() % 3 != 0) links[index].begin_read(1 + random() % 8);
    }
    if (random() % 2 == 0) io.poll();
  }
  for (std::size_t index = 0; index < links.size(); ++index) {
    Link& link = links[index];
    run_until([&] {
      if (link.received.size() < sent[index].size() && !link.is_reading) link.begin_read(1 + random() % 8);
      return link.received.size() >= sent[index].size();
    });
    CHECK(link.received == sent[index]);
  }
}

TEST_CASE_FIXTURE(Loopback, "a socket that was read to its end is not read again until it is reported") {
  Link& link = connect();
  link.client_sends("one");
  read(link);
  link.client_sends("two");
  link.begin_read();
  CHECK(std::string_view(link.buffer.data(), 3) == "one");
  run_until([&] { return link.received == "onetwo"; });
}

TEST_CASE_FIXTURE(Loopback, "the end of a connection is seen when it comes together with its last bytes") {
  Link& link = connect();
  link.client_sends("last");
  link.client.close();
  run_until([&] { return link.server.has_hung_up(); });
  read(link);
  CHECK(link.received == "last");
  read(link);
  CHECK(link.error == asio::error::eof);
}

TEST_CASE_FIXTURE(Loopback, "a reset ends a read with its error") {
  Link& link = connect();
  link.client.set_option(Socket::linger(true, 0));
  link.client.close();
  read(link);
  CHECK(link.error == asio::error::connection_reset);
}

TEST_CASE_FIXTURE(Loopback, "input that nobody reads keeps nothing busy") {
  Link& link = connect();
  link.client_sends("unread");
  link.client.close();
  run_until([&] { return link.server.has_hung_up(); });
  CHECK(io.poll() == 0);
}

TEST_CASE_FIXTURE(Loopback, "a wait to write ends at once if there is room, and otherwise when there is") {
  Link& link = connect();
  int waits_ended = 0;
  link.server.async_wait_writable([&] { ++waits_ended; });
  run_until([&] { return waits_ended == 1; });

  std::string backlog(fill_kernel_buffers(link), ' ');
  link.server.async_wait_writable([&] { ++waits_ended; });
  link.client_sends("input is no room");
  read(link);
  CHECK(waits_ended == 1);
  asio::read(link.client, asio::buffer(backlog));
  run_until([&] { return waits_ended == 2; });
}

TEST_CASE_FIXTURE(Loopback, "a release ends what waits, and leaves Asio a working socket") {
  Link& link = connect();
  fill_kernel_buffers(link);
  bool wait_ended = false;
  link.server.async_wait_writable([&] { wait_ended = true; });
  link.begin_read();

  Socket& socket = link.server.release();
  CHECK((link.is_reading && !wait_ended));
  run_until([&] { return wait_ended && !link.is_reading; });
  CHECK(link.error == asio::error::operation_aborted);
  CHECK(link.server.send("more") == -EBADF);

  link.client_sends("later");
  read(link);
  CHECK(link.received.empty());
  std::string arrived(5, ' ');
  asio::read(socket, asio::buffer(arrived));
  CHECK(arrived == "later");
}

}  // namespace
}  // namespace inarow
