// Who is calling: their address as the limits count it, behind proxies too, and their page's origin.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace inarow {

// An IPv6 address; an IPv4 one is held as ::ffff:a.b.c.d.
using IpAddress = std::array<std::uint8_t, 16>;

std::optional<IpAddress> parse_address(std::string_view text);

// An IPv4 address, or an IPv6 one's /64, since a household has that many.
std::string limit_key(const IpAddress& address);

struct Subnet {
  IpAddress address{};
  int prefix_bits = 0;

  // An address, or an address and a prefix length.
  static std::optional<Subnet> parse(std::string_view text);
  [[nodiscard]] bool contains(const IpAddress& other) const;
};

class Proxies {
 public:
  // Each must parse as a `Subnet`.
  explicit Proxies(std::span<const std::string> trusted);

  [[nodiscard]] bool trusts(const IpAddress& address) const;
  // The rightmost address that is no trusted proxy: anything further left is the visitor's own claim.
  [[nodiscard]] IpAddress visitor(IpAddress peer, std::string_view forwarded_for) const;

 private:
  std::vector<Subnet> trusted_;
};

bool origin_is_allowed(std::string_view origin, std::string_view host, std::span<const std::string> allowed);

// This machine's IPv4 addresses that other machines can reach.
std::vector<std::string> lan_addresses();

}  // namespace inarow
