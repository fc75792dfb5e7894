#include "server/net/addresses/trusted_proxies.hpp"

#include <algorithm>

namespace inarow {
namespace {

// Some proxies write "1.2.3.4:5678" or "[::1]:5678".
std::optional<IpAddress> parse_entry(std::string_view entry) {
  entry.remove_prefix(std::min(entry.size(), entry.find_first_not_of(" \t[")));
  entry = entry.substr(0, entry.find_first_of(" \t]"));
  if (std::ranges::count(entry, ':') == 1) entry = entry.substr(0, entry.find(':'));
  return parse_address(entry);
}

std::string_view take_last_entry(std::string_view& list) {
  const std::size_t comma = list.rfind(',');
  const bool is_only = comma == std::string_view::npos;
  const std::string_view entry = list.substr(is_only ? 0 : comma + 1);
  list = list.substr(0, is_only ? 0 : comma);
  return entry;
}

}  // namespace

TrustedProxies::TrustedProxies(std::span<const std::string> ranges) {
  for (const std::string& text : ranges) ranges_.push_back(AddressRange::parse(text).value());
}

bool TrustedProxies::contains(const IpAddress& address) const {
  return std::ranges::any_of(ranges_, [&](const AddressRange& range) { return range.contains(address); });
}

IpAddress TrustedProxies::client_address(const IpAddress& remote, std::string_view forwarded_for) const {
  IpAddress client = remote;
  while (contains(client)) {
    const auto forwarded = parse_entry(take_last_entry(forwarded_for));
    if (!forwarded) break;
    client = *forwarded;
  }
  return client;
}

}  // namespace inarow
