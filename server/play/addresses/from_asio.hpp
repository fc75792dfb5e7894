// One of Asio's addresses as an `IpAddress`.
#pragma once

#include <boost/asio/ip/address.hpp>

#include "server/play/addresses/ip_address.hpp"

namespace inarow {

inline IpAddress to_ip_address(const boost::asio::ip::address& address) {
  if (address.is_v6()) return address.to_v6().to_bytes();
  return boost::asio::ip::make_address_v6(boost::asio::ip::v4_mapped, address.to_v4()).to_bytes();
}

}  // namespace inarow
