// The open connections: their limits and time-outs, and the turn that carries their traffic to and from
// `play`.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "server/net/net_policy.hpp"
#include "server/net/routes.hpp"
#include "server/net/socket.hpp"
#include "server/net/visitors.hpp"

namespace inarow {

// A connection of either kind. It stays registered until it calls `Gateway::forget`.
class Peer {
 public:
  virtual ~Peer() = default;

  // Called a few times within each time-out.
  virtual void check_time(Instant now) = 0;
  virtual void shut_down() = 0;
};

class PlayerPeer : public Peer {
 public:
  virtual void send(std::string_view text) = 0;
  virtual void flush() = 0;
  virtual void expel() = 0;
  virtual void resume() = 0;
};

// How many of something each address has.
class Tally {
 public:
  [[nodiscard]] std::size_t of(const std::string& address) const;
  void add(const std::string& address) { ++counts_[address]; }
  void remove(const std::string& address);

 private:
  std::unordered_map<std::string, std::size_t> counts_;
};

class Gateway final : public Sink {
 public:
  Gateway(asio::io_context& io, NetPolicy policy, Metrics& metrics);
  // The service needs its sink first, so it arrives second.
  void open(Service& service, Routes& routes);

  // Works in turns until shut down: every handler that is ready, then `play`, then the sockets. Many
  // moves so share one commit, and a connection's frames one system call.
  void run();
  void accepted(Socket socket);
  // Lets what is being committed be told, closes every connection, and then stops the context.
  void shut_down();

  void send(ConnectionId connection, std::string_view text) override;
  void expel(ConnectionId connection) override;
  void resume(ConnectionId connection) override;

  // For the connections themselves.
  [[nodiscard]] const NetPolicy& policy() const { return policy_; }
  [[nodiscard]] const Proxies& proxies() const { return proxies_; }
  Routes& routes() { return *routes_; }
  std::optional<std::int64_t> charge_request(const std::string& address, Instant now);
  ConnectionId remember(std::shared_ptr<Peer> peer);
  void forget(ConnectionId connection);
  void http_closed(const std::string& address) { http_connections_.remove(address); }
  Refused admit(ConnectionId connection, PlayerPeer& peer, const std::string& address);
  void leave(ConnectionId connection, const std::string& address);
  bool receive(ConnectionId connection, std::string_view text, Moment now);
  [[nodiscard]] bool has_said_hello(ConnectionId connection) const;
  void flush_soon(std::shared_ptr<PlayerPeer> peer);

 private:
  enum class Phase : std::uint8_t { serving, draining, closing };

  void handle_ready();
  bool flush_sockets();
  void flush_service();
  void wake_for_service();
  void check_times();
  void close_everything();
  [[nodiscard]] std::vector<std::shared_ptr<Peer>> all_peers() const;

  asio::io_context& io_;
  NetPolicy policy_;
  Metrics& metrics_;
  Proxies proxies_;
  Service* service_ = nullptr;
  Routes* routes_ = nullptr;
  Phase phase_ = Phase::serving;

  ConnectionId last_connection_ = 0;
  std::unordered_map<ConnectionId, std::shared_ptr<Peer>> peers_;
  std::unordered_map<ConnectionId, PlayerPeer*> players_;
  std::vector<std::shared_ptr<PlayerPeer>> unflushed_;
  Tally player_connections_;
  Tally http_connections_;
  AddressBuckets http_requests_;

  std::optional<Instant> service_wakes_at_;
  Timer service_timer_;
  Timer check_timer_;
  Timer shutdown_timer_;
};

}  // namespace inarow
