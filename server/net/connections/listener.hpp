// The listening socket.
#pragma once

#include <spdlog/spdlog.h>

#include <functional>
#include <stdexcept>
#include <string>

#include "server/net/connections/asio_types.hpp"
#include "server/play/time/time.hpp"

namespace inarow {

class Listener {
 public:
  // Throws std::runtime_error with one line for the user.
  Listener(asio::io_context& io, const std::string& host, std::uint16_t port)
      : acceptor_(listen(io, host, port)), retry_timer_(io) {}

  [[nodiscard]] asio::ip::tcp::endpoint endpoint() const { return acceptor_.local_endpoint(); }

  void start(std::function<void(Socket)> accepted) {
    accepted_ = std::move(accepted);
    accept_next();
  }

  // Nothing is accepted after this returns.
  void stop() {
    error_code ignored;
    acceptor_.close(ignored);
  }

 private:
  static constexpr Millis retry_delay{100};
  static constexpr std::chrono::minutes between_warnings{1};

  // For a name with both kinds of address, IPv4 is the one that every client tries.
  static asio::ip::tcp::endpoint resolve(asio::io_context& io, const std::string& host, std::uint16_t port) {
    const auto found =
        asio::ip::tcp::resolver(io).resolve(host, std::to_string(port), asio::ip::resolver_base::passive);
    asio::ip::tcp::endpoint endpoint;
    for (const auto& entry : found) {
      endpoint = entry;
      if (endpoint.address().is_v4()) break;
    }
    return endpoint;
  }

  static Acceptor listen(asio::io_context& io, const std::string& host, std::uint16_t port) {
    try {
      return {io, resolve(io, host, port)};
    } catch (const boost::system::system_error& error) {
      const bool taken = error.code() == asio::error::address_in_use;
      throw std::runtime_error(fmt::format(
          "cannot listen on {}:{}: {}", host, port,
          taken ? "the port is already in use. Choose another with --port" : error.code().message()));
    }
  }

  void accept_next() {
    if (!acceptor_.is_open()) return;
    acceptor_.async_accept([this](error_code error, Socket socket) {
      if (!acceptor_.is_open()) return;
      if (error) return retry_later(error);
      accepted_(std::move(socket));
      accept_next();
    });
  }

  // Usually no descriptor is free. The client is still waiting, so trying again at once would spin.
  void retry_later(error_code error) {
    if (const Instant now = std::chrono::steady_clock::now(); now >= next_warning_at_) {
      spdlog::warn("cannot accept connections for now: {}", error.message());
      next_warning_at_ = now + between_warnings;
    }
    retry_timer_.expires_after(retry_delay);
    retry_timer_.async_wait([this](error_code) { accept_next(); });
  }

  Acceptor acceptor_;
  Timer retry_timer_;
  std::function<void(Socket)> accepted_;
  Instant next_warning_at_;
};

}  // namespace inarow
