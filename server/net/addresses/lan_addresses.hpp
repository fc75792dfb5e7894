// Where other devices on the network can find this machine.
#pragma once

#include <string>
#include <vector>

namespace inarow {

// This machine's IPv4 addresses that other machines can reach.
std::vector<std::string> lan_addresses();

}  // namespace inarow
