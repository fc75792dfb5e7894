// The proxies whose X-Forwarded-For is believed, and the client's address behind them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/play/addresses/ip_address.hpp"

namespace inarow {

class TrustedProxies {
 public:
  // Each must parse as an `AddressRange`.
  explicit TrustedProxies(std::span<const std::string> ranges);

  [[nodiscard]] bool contains(const IpAddress& address) const;
  // The rightmost address that is no trusted proxy: anything further left is the client's own claim.
  [[nodiscard]] IpAddress client_address(const IpAddress& remote, std::string_view forwarded_for) const;

 private:
  std::vector<AddressRange> ranges_;
};

}  // namespace inarow
