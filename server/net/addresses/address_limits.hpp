// How many connections and HTTP requests each address may have.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "server/net/addresses/trusted_proxies.hpp"
#include "server/net/net_policy.hpp"

namespace inarow {

// Each `add_` returns false, and counts nothing, at the limit. Each one that succeeds needs its `remove_`.
class AddressLimits {
 public:
  AddressLimits(const NetPolicy& policy, const TrustedProxies& proxies);

  // No header has been read yet, so this counts the socket's own address, and never refuses a trusted proxy.
  [[nodiscard]] bool add_http_connection(const IpAddress& remote);
  void remove_http_connection(const IpAddress& remote) { http_connections_.remove(remote); }

  [[nodiscard]] bool add_websocket(const IpAddress& client);
  void remove_websocket(const IpAddress& client) { websockets_.remove(client); }

  // A request with a large body, which holds its memory until it is answered. The server has a limit too.
  [[nodiscard]] bool add_upload(const IpAddress& client);
  void remove_upload(const IpAddress& client);

  // Counts a request, or returns the milliseconds until one is allowed.
  [[nodiscard]] std::optional<std::int64_t> take_http_request(const IpAddress& client, Instant now);

 private:
  class Counts {
   public:
    bool add(const IpAddress& address, std::optional<std::size_t> limit);
    void remove(const IpAddress& address);

   private:
    std::unordered_map<std::string, std::size_t> by_key_;
  };

  const NetPolicy& policy_;
  const TrustedProxies& proxies_;
  Counts http_connections_;
  Counts websockets_;
  Counts uploads_;
  std::size_t all_uploads_ = 0;
  AddressBuckets http_requests_;
};

}  // namespace inarow
