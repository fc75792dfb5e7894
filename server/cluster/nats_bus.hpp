// The bus on NATS, through libnats. A thread of its own publishes, and connects again after a failure.
#pragma once

#include <functional>
#include <memory>

#include "server/cluster/bus.hpp"
#include "server/cluster/bus_options.hpp"

namespace inarow::cluster {

// `hear` is called on other threads. Throws std::runtime_error, with one line for the user and no password,
// if it cannot connect. Destroying the bus first sends what it can.
std::unique_ptr<Bus> connect_to_nats(const BusOptions& options, const std::string& cluster_name, NodeId self,
                                     std::function<void(std::string)> hear);

}  // namespace inarow::cluster
