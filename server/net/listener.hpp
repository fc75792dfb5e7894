// The listening socket.
#pragma once

#include <functional>
#include <string>

#include "server/net/socket.hpp"
#include "server/play/time/time.hpp"

namespace inarow {

class Listener {
 public:
  // Throws std::runtime_error with one line for the user.
  Listener(asio::io_context& io, const std::string& host, std::uint16_t port);

  [[nodiscard]] asio::ip::tcp::endpoint endpoint() const { return acceptor_.local_endpoint(); }

  void start(std::function<void(Socket)> accepted);
  void stop();

 private:
  void accept_next();

  Acceptor acceptor_;
  Timer pause_;
  std::function<void(Socket)> accepted_;
  Instant quiet_until_;
};

}  // namespace inarow
