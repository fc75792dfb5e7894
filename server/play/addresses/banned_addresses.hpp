// The ranges of addresses that the owner has banned.
#pragma once

#include <set>
#include <vector>

#include "server/play/addresses/ip_address.hpp"

namespace inarow {

class BannedAddresses {
 public:
  static constexpr std::size_t max_ranges = 10'000;

  explicit BannedAddresses(const std::vector<AddressRange>& ranges) : ranges_(ranges.begin(), ranges.end()) {}

  void add(const AddressRange& range) { ranges_.insert(range); }
  void remove(const AddressRange& range) { ranges_.erase(range); }
  [[nodiscard]] const std::set<AddressRange>& ranges() const { return ranges_; }

  // An IPv6 range bans no IPv4 address, although ::/64 holds them all.
  [[nodiscard]] static bool is_banned_by(const AddressRange& range, const IpAddress& address) {
    return range.is_ipv4() == is_ipv4(address) && range.contains(address);
  }

  [[nodiscard]] bool include(const IpAddress& address) const {
    for (int length = 0; length <= AddressRange::max_prefix_length && !ranges_.empty(); ++length) {
      const AddressRange around(address, length);
      if (ranges_.contains(around) && is_banned_by(around, address)) return true;
    }
    return false;
  }

 private:
  std::set<AddressRange> ranges_;
};

}  // namespace inarow
