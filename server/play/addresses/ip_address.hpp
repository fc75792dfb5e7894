// IP addresses and ranges as plain values, so that their users need not compile Asio.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace inarow {

// An IPv6 address. An IPv4 one is held as ::ffff:a.b.c.d, which is how a dual-stack socket reports it.
using IpAddress = std::array<unsigned char, 16>;

// Refuses a port, brackets and a scope id.
std::optional<IpAddress> parse_address(std::string_view text);

bool is_ipv4(const IpAddress& address);

// What the limits count as one client: an IPv4 address, or an IPv6 /64, which is what a household gets.
std::string limit_key(const IpAddress& address);

// An IPv4 range is held as its part of ::ffff:0:0/96, so either spelling of an address matches either
// spelling of a range.
class AddressRange {
 public:
  static constexpr int max_prefix_length = 128;

  AddressRange(const IpAddress& address, int prefix_length);

  // "ADDRESS" or "ADDRESS/LENGTH". Bits past the length are ignored.
  static std::optional<AddressRange> parse(std::string_view text);
  // The same, but an IPv6 address alone stands for its /64, in which a device picks new ones at will.
  static std::optional<AddressRange> parse_for_ban(std::string_view text);

  [[nodiscard]] bool contains(const IpAddress& address) const;
  [[nodiscard]] bool is_ipv4() const;
  // "NETWORK/LENGTH", the same however the range was spelt.
  [[nodiscard]] std::string text() const;

  friend auto operator<=>(const AddressRange&, const AddressRange&) = default;

 private:
  IpAddress network_;
  int prefix_length_;
};

}  // namespace inarow
