// Where the bus is, and how to be let in.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inarow::cluster {

struct BusAddress {
  std::vector<std::string> servers;  // as URLs without credentials, so they may be logged
  bool requires_tls = false;
  std::string user;  // a token, if there is no password
  std::optional<std::string> password;
};

struct BusOptions {
  std::optional<BusAddress> address;  // unset for no bus
  std::string ca_file;
  std::string credentials_file;
};

// Of nats:// or tls:// URLs with commas between them. Credentials in any of them serve for all.
std::optional<BusAddress> parse_bus_address(std::string_view urls);

}  // namespace inarow::cluster
