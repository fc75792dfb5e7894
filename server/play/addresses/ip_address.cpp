#include "server/play/addresses/ip_address.hpp"

#include <boost/asio/ip/network_v6.hpp>
#include <charconv>

#include "server/play/addresses/from_asio.hpp"

namespace inarow {
namespace {

namespace ip = boost::asio::ip;

constexpr int v4_bits = 32;
constexpr int v6_bits = AddressRange::max_prefix_length;
constexpr int household_prefix_length = 64;

ip::address_v6 network_of(const IpAddress& address, int prefix_length) {
  return ip::network_v6(ip::address_v6(address), prefix_length).network();
}

// Asio's `make_network_v4` and `_v6` read the length with `atoi`, for which /4294967296 is /0: everyone.
std::optional<int> parse_prefix_length(std::string_view text, int max) {
  int length = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), length);
  if (error != std::errc() || end != text.end() || length < 0 || length > max) return std::nullopt;
  return length;
}

}  // namespace

std::optional<IpAddress> parse_address(std::string_view text) {
  // Asio takes a scope id, but dropping it would trust that address on every link.
  if (text.find('%') != std::string_view::npos) return std::nullopt;
  boost::system::error_code error;
  const ip::address address = ip::make_address(text, error);
  if (error) return std::nullopt;
  return to_ip_address(address);
}

bool is_ipv4(const IpAddress& address) { return ip::address_v6(address).is_v4_mapped(); }

std::string limit_key(const IpAddress& address) {
  const ip::address_v6 v6(address);
  if (v6.is_v4_mapped()) return ip::make_address_v4(ip::v4_mapped, v6).to_string();
  return network_of(address, household_prefix_length).to_string();
}

AddressRange::AddressRange(const IpAddress& address, int prefix_length)
    : network_(network_of(address, prefix_length).to_bytes()), prefix_length_(prefix_length) {}

std::optional<AddressRange> AddressRange::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto address = parse_address(text.substr(0, slash));
  if (!address) return std::nullopt;
  if (slash == std::string_view::npos) return AddressRange(*address, v6_bits);

  const int written_bits = text.find(':') == std::string_view::npos ? v4_bits : v6_bits;
  const auto length = parse_prefix_length(text.substr(slash + 1), written_bits);
  if (!length) return std::nullopt;
  return AddressRange(*address, v6_bits - written_bits + *length);
}

std::optional<AddressRange> AddressRange::parse_for_ban(std::string_view text) {
  const auto address = parse_address(text);
  return address && !inarow::is_ipv4(*address) ? AddressRange(*address, household_prefix_length)
                                               : parse(text);
}

bool AddressRange::contains(const IpAddress& address) const {
  return network_of(address, prefix_length_).to_bytes() == network_;
}

bool AddressRange::is_ipv4() const {
  return prefix_length_ >= v6_bits - v4_bits && inarow::is_ipv4(network_);
}

std::string AddressRange::text() const {
  const ip::address_v6 v6(network_);
  if (!is_ipv4()) return v6.to_string() + "/" + std::to_string(prefix_length_);
  return ip::make_address_v4(ip::v4_mapped, v6).to_string() + "/" +
         std::to_string(prefix_length_ - v6_bits + v4_bits);
}

}  // namespace inarow
