#include "server/net/visitors.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace inarow {
namespace {

constexpr int address_bits = 128;
constexpr int v4_offset_bytes = 12;
constexpr Subnet mapped_v4{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF}, v4_offset_bytes * 8};

std::string format_address(int family, const void* bytes) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  return inet_ntop(family, bytes, text.data(), text.size());
}

// Some proxies write "1.2.3.4:5678" or "[::1]:5678".
std::optional<IpAddress> parse_forwarded(std::string_view entry) {
  entry.remove_prefix(std::min(entry.size(), entry.find_first_not_of(" \t[")));
  entry = entry.substr(0, entry.find_first_of(" \t]"));
  if (std::ranges::count(entry, ':') == 1) entry = entry.substr(0, entry.find(':'));
  return parse_address(entry);
}

// In lower case, without a closing slash or a default port.
std::string canonical(std::string_view site) {
  std::string text;
  for (const unsigned char c : site) text += static_cast<char>(std::tolower(c));
  for (const std::string_view suffix : {"/", ":80", ":443"}) {
    if (text.ends_with(suffix)) text.resize(text.size() - suffix.size());
  }
  return text;
}

}  // namespace

std::optional<IpAddress> parse_address(std::string_view text) {
  const std::string terminated(text);
  IpAddress address = mapped_v4.address;
  if (inet_pton(AF_INET, terminated.c_str(), &address[v4_offset_bytes]) == 1) return address;
  if (inet_pton(AF_INET6, terminated.c_str(), address.data()) == 1) return address;
  return std::nullopt;
}

std::string limit_key(const IpAddress& address) {
  if (mapped_v4.contains(address)) return format_address(AF_INET, &address[v4_offset_bytes]);
  IpAddress network{};
  std::copy_n(address.begin(), network.size() / 2, network.begin());
  return format_address(AF_INET6, network.data());
}

std::optional<Subnet> Subnet::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto address = parse_address(text.substr(0, slash));
  if (!address) return std::nullopt;
  if (slash == std::string_view::npos) return Subnet{*address, address_bits};

  int bits = -1;
  const char* end = text.data() + text.size();
  const int implied = text.find(':') == std::string_view::npos ? mapped_v4.prefix_bits : 0;
  if (std::from_chars(text.data() + slash + 1, end, bits).ptr != end) return std::nullopt;
  if (bits < 0 || bits > address_bits - implied) return std::nullopt;
  return Subnet{*address, implied + bits};
}

bool Subnet::contains(const IpAddress& other) const {
  for (int bit = 0; bit < prefix_bits; bit += 8) {
    const int differing = address.at(bit / 8) ^ other.at(bit / 8);
    if (differing >> std::max(0, bit + 8 - prefix_bits) != 0) return false;
  }
  return true;
}

Proxies::Proxies(std::span<const std::string> trusted) {
  for (const std::string& text : trusted) trusted_.push_back(Subnet::parse(text).value());
}

bool Proxies::trusts(const IpAddress& address) const {
  return std::ranges::any_of(trusted_, [&](const Subnet& subnet) { return subnet.contains(address); });
}

IpAddress Proxies::visitor(IpAddress peer, std::string_view forwarded_for) const {
  while (trusts(peer)) {
    const std::size_t comma = forwarded_for.rfind(',');
    const bool is_first = comma == std::string_view::npos;
    const auto hop = parse_forwarded(forwarded_for.substr(is_first ? 0 : comma + 1));
    if (!hop) break;
    peer = *hop;
    forwarded_for = forwarded_for.substr(0, is_first ? 0 : comma);
  }
  return peer;
}

bool origin_is_allowed(std::string_view origin, std::string_view host, std::span<const std::string> allowed) {
  const std::string site = canonical(origin);
  if (site == "http://" + canonical(host) || site == "https://" + canonical(host)) return true;
  return std::ranges::any_of(allowed, [&](const std::string& other) { return canonical(other) == site; });
}

std::vector<std::string> lan_addresses() {
  std::vector<std::string> addresses;
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return addresses;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    const bool reachable = (entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
    if (!reachable || entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET) continue;
    addresses.push_back(format_address(AF_INET, &reinterpret_cast<sockaddr_in*>(entry->ifa_addr)->sin_addr));
  }
  freeifaddrs(first);
  return addresses;
}

}  // namespace inarow
