#include "server/net/addresses/lan_addresses.hpp"

#include <ifaddrs.h>
#include <net/if.h>

#include <boost/asio/ip/address_v4.hpp>

namespace inarow {

// Asio has no call that lists the interfaces.
std::vector<std::string> lan_addresses() {
  std::vector<std::string> addresses;
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return addresses;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    const bool reachable = (entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
    if (!reachable || entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET) continue;
    const in_addr address = reinterpret_cast<const sockaddr_in*>(entry->ifa_addr)->sin_addr;
    addresses.push_back(boost::asio::ip::make_address_v4(ntohl(address.s_addr)).to_string());
  }
  freeifaddrs(first);
  return addresses;
}

}  // namespace inarow
