#include "server/net/listener.hpp"

#include <spdlog/spdlog.h>

namespace inarow {
namespace {

constexpr Millis pause_after_failure(100);
constexpr std::chrono::minutes between_warnings(1);

}  // namespace

Listener::Listener(asio::io_context& io, const std::string& host, std::uint16_t port)
    : acceptor_(io), pause_(io) {
  try {
    const auto found =
        asio::ip::tcp::resolver(io).resolve(host, std::to_string(port), asio::ip::resolver_base::passive);
    // For a name with both kinds of address, IPv4 is the one that every client tries.
    asio::ip::tcp::endpoint endpoint = *found.begin();
    for (const auto& entry : found) {
      if (!endpoint.address().is_v4()) endpoint = entry;
    }
    acceptor_ = Acceptor(io, endpoint);
  } catch (const boost::system::system_error& error) {
    const bool taken = error.code() == asio::error::address_in_use;
    throw std::runtime_error(fmt::format(
        "cannot listen on {}:{}: {}", host, port,
        taken ? "the port is already in use. Choose another with --port" : error.code().message()));
  }
}

void Listener::start(std::function<void(Socket)> accepted) {
  accepted_ = std::move(accepted);
  accept_next();
}

void Listener::stop() {
  Fault ignored;
  acceptor_.close(ignored);
}

void Listener::accept_next() {
  if (!acceptor_.is_open()) return;
  acceptor_.async_accept([this](Fault fault, Socket socket) {
    if (!acceptor_.is_open()) return;
    if (!fault) {
      accepted_(std::move(socket));
      accept_next();
      return;
    }
    // Usually no descriptor is free. The caller is still waiting, so trying again at once would spin.
    if (const Instant now = std::chrono::steady_clock::now(); now >= quiet_until_) {
      spdlog::warn("cannot accept connections for now: {}", fault.message());
      quiet_until_ = now + between_warnings;
    }
    pause_.expires_after(pause_after_failure);
    pause_.async_wait([this](Fault) { accept_next(); });
  });
}

}  // namespace inarow
