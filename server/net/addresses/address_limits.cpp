#include "server/net/addresses/address_limits.hpp"

namespace inarow {

AddressLimits::AddressLimits(const NetPolicy& policy, const TrustedProxies& proxies)
    : policy_(policy),
      proxies_(proxies),
      http_requests_(policy.address_limits ? std::optional(policy.http_requests) : std::nullopt) {}

bool AddressLimits::add_http_connection(const IpAddress& remote) {
  const bool is_exempt = !policy_.address_limits || proxies_.contains(remote);
  if (is_exempt) return http_connections_.add(remote, std::nullopt);
  return http_connections_.add(remote, policy_.max_http_connections_per_address);
}

bool AddressLimits::add_websocket(const IpAddress& client) {
  if (!policy_.address_limits) return websockets_.add(client, std::nullopt);
  return websockets_.add(client, policy_.max_connections_per_address);
}

bool AddressLimits::add_upload(const IpAddress& client) {
  constexpr std::size_t max_per_address = 8;
  constexpr std::size_t max_in_all = 128;
  const auto limit = policy_.address_limits ? std::optional(max_per_address) : std::nullopt;
  if (all_uploads_ == max_in_all || !uploads_.add(client, limit)) return false;
  ++all_uploads_;
  return true;
}

void AddressLimits::remove_upload(const IpAddress& client) {
  uploads_.remove(client);
  --all_uploads_;
}

std::optional<std::int64_t> AddressLimits::take_http_request(const IpAddress& client, Instant now) {
  return http_requests_.take(limit_key(client), now);
}

bool AddressLimits::Counts::add(const IpAddress& address, std::optional<std::size_t> limit) {
  std::size_t& count = by_key_[limit_key(address)];
  if (limit && count >= *limit) return false;
  ++count;
  return true;
}

void AddressLimits::Counts::remove(const IpAddress& address) {
  const std::string key = limit_key(address);
  if (--by_key_.at(key) == 0) by_key_.erase(key);
}

}  // namespace inarow
