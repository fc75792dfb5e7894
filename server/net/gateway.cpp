#include "server/net/gateway.hpp"

#include <fmt/core.h>

#include "server/net/http_connection.hpp"
#include "server/net/moment.hpp"

namespace inarow {
namespace {

// Together well inside the five seconds that a stop may take.
constexpr Millis max_drain_time(1000);
constexpr Millis max_closing_time(3000);

// So that a flood of input cannot keep a turn from ending.
constexpr int max_handlers_at_once = 1024;

IpAddress address_of(const asio::ip::address& address) {
  if (address.is_v6()) return address.to_v6().to_bytes();
  return asio::ip::make_address_v6(asio::ip::v4_mapped, address.to_v4()).to_bytes();
}

}  // namespace

std::size_t Tally::of(const std::string& address) const {
  const auto found = counts_.find(address);
  return found == counts_.end() ? 0 : found->second;
}

void Tally::remove(const std::string& address) {
  if (--counts_.at(address) == 0) counts_.erase(address);
}

Gateway::Gateway(asio::io_context& io, NetPolicy policy, Metrics& metrics)
    : io_(io),
      policy_(std::move(policy)),
      metrics_(metrics),
      proxies_(policy_.trusted_proxies),
      http_requests_(policy_.address_limits ? std::optional(policy_.http_requests) : std::nullopt),
      service_timer_(io),
      check_timer_(io),
      shutdown_timer_(io) {}

void Gateway::open(Service& service, Routes& routes) {
  service_ = &service;
  routes_ = &routes;
  check_times();
}

void Gateway::accepted(Socket socket) {
  Fault fault;
  const auto endpoint = socket.remote_endpoint(fault);
  if (fault || phase_ != Phase::serving) return;
  const IpAddress peer = address_of(endpoint.address());
  const std::string address = limit_key(peer);
  const bool limited = policy_.address_limits && !proxies_.trusts(peer);
  if (limited && http_connections_.of(address) >= policy_.max_http_connections_per_address) return;
  socket.set_option(asio::ip::tcp::no_delay(true), fault);
  http_connections_.add(address);
  serve_http(*this, std::move(socket), peer);
}

std::optional<std::int64_t> Gateway::charge_request(const std::string& address, Instant now) {
  return http_requests_.take(address, now);
}

ConnectionId Gateway::remember(std::shared_ptr<Peer> peer) {
  peers_.emplace(++last_connection_, std::move(peer));
  return last_connection_;
}

void Gateway::forget(ConnectionId connection) {
  peers_.erase(connection);
  if (phase_ == Phase::closing && peers_.empty()) io_.stop();
}

Refused Gateway::admit(ConnectionId connection, PlayerPeer& peer, const std::string& address) {
  const auto too_many = [&](std::string_view whose, std::size_t limit) {
    metrics_.refused(ErrorCode::too_many);
    return Refusal{ErrorCode::too_many,
                   fmt::format("{} is at its limit of {} connections. Try again later.", whose, limit)};
  };
  if (players_.size() >= policy_.max_connections) return too_many("The server", policy_.max_connections);
  if (policy_.address_limits && player_connections_.of(address) >= policy_.max_connections_per_address) {
    return too_many("Your address", policy_.max_connections_per_address);
  }
  players_.emplace(connection, &peer);
  player_connections_.add(address);
  metrics_.set_connections(players_.size());
  service_->connect(connection, address);
  return std::nullopt;
}

void Gateway::leave(ConnectionId connection, const std::string& address) {
  if (players_.erase(connection) == 0) return;
  player_connections_.remove(address);
  metrics_.set_connections(players_.size());
  service_->disconnect(connection, this_moment());
}

bool Gateway::receive(ConnectionId connection, std::string_view text, Moment now) {
  if (phase_ != Phase::serving) return true;
  return service_->receive(connection, text, now);
}

bool Gateway::has_said_hello(ConnectionId connection) const { return service_->has_said_hello(connection); }

void Gateway::send(ConnectionId connection, std::string_view text) {
  if (const auto found = players_.find(connection); found != players_.end()) found->second->send(text);
}

void Gateway::expel(ConnectionId connection) {
  if (const auto found = players_.find(connection); found != players_.end()) found->second->expel();
}

void Gateway::resume(ConnectionId connection) {
  if (const auto found = players_.find(connection); found != players_.end()) found->second->resume();
}

void Gateway::flush_soon(std::shared_ptr<PlayerPeer> peer) { unflushed_.push_back(std::move(peer)); }

void Gateway::run() {
  do {
    handle_ready();
    // A batch has just been told. The quickest replies to it can still make the next one.
    if (flush_sockets()) handle_ready();
    flush_service();
    flush_sockets();
  } while (io_.run_one() > 0);
}

void Gateway::handle_ready() {
  for (int handled = 0; handled < max_handlers_at_once && io_.poll_one() > 0;) ++handled;
}

bool Gateway::flush_sockets() {
  if (unflushed_.empty()) return false;
  for (const auto& peer : unflushed_) peer->flush();
  unflushed_.clear();
  return true;
}

void Gateway::flush_service() {
  // While closing, nothing more is recorded: a stop is downtime, and nobody has walked away.
  if (phase_ == Phase::closing) return;
  service_->flush(this_moment());
  wake_for_service();
  if (phase_ == Phase::draining && service_->is_idle()) close_everything();
}

void Gateway::wake_for_service() {
  const auto due = service_->next_wake();
  if (!due || (service_wakes_at_ && *service_wakes_at_ <= *due)) return;
  service_wakes_at_ = due;
  service_timer_.expires_at(*due);
  service_timer_.async_wait([this](Fault cancelled) {
    if (!cancelled) service_wakes_at_.reset();
  });
}

std::vector<std::shared_ptr<Peer>> Gateway::all_peers() const {
  std::vector<std::shared_ptr<Peer>> peers;
  peers.reserve(peers_.size());
  for (const auto& [id, peer] : peers_) peers.push_back(peer);
  return peers;
}

// One timer serves every connection, so idle ones wake the process together and rarely.
void Gateway::check_times() {
  const Instant now = std::chrono::steady_clock::now();
  for (const auto& peer : all_peers()) peer->check_time(now);
  const Duration shortest = std::min({policy_.request_timeout, policy_.hello_timeout, policy_.ping_interval,
                                      policy_.silence_timeout, policy_.close_timeout});
  check_timer_.expires_after(std::clamp<Duration>(shortest / 4, Millis(10), Millis(1000)));
  check_timer_.async_wait([this](Fault cancelled) {
    if (!cancelled) check_times();
  });
}

void Gateway::shut_down() {
  if (phase_ != Phase::serving) return;
  phase_ = Phase::draining;
  shutdown_timer_.expires_after(max_drain_time);
  shutdown_timer_.async_wait([this](Fault) {
    if (phase_ == Phase::draining) close_everything();
  });
}

void Gateway::close_everything() {
  phase_ = Phase::closing;
  for (const auto& peer : all_peers()) peer->shut_down();
  shutdown_timer_.expires_after(peers_.empty() ? Millis(0) : max_closing_time);
  shutdown_timer_.async_wait([this](Fault) { io_.stop(); });
}

}  // namespace inarow
