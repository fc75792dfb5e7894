// IP addresses and ranges as plain values, so that their users need not compile Asio.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inarow {

// An IPv6 address. An IPv4 one is held as ::ffff:a.b.c.d, which is how a dual-stack socket reports it.
using IpAddress = std::array<unsigned char, 16>;

// Refuses a port, brackets and a scope id.
std::optional<IpAddress> parse_address(std::string_view text);

// What the limits count as one client: an IPv4 address, or an IPv6 /64, which is what a household gets.
std::string limit_key(const IpAddress& address);

// An IPv4 range is held as its part of ::ffff:0:0/96, so either spelling of an address matches either
// spelling of a range.
class AddressRange {
 public:
  // "ADDRESS" or "ADDRESS/LENGTH". Bits past the length are ignored.
  static std::optional<AddressRange> parse(std::string_view text);

  [[nodiscard]] bool contains(const IpAddress& address) const;

 private:
  AddressRange(const IpAddress& address, int prefix_length);

  IpAddress network_;
  int prefix_length_;
};

// This machine's IPv4 addresses that other machines can reach.
std::vector<std::string> lan_addresses();

}  // namespace inarow
