// The table of every HTTP route.
#pragma once

#include <string>
#include <vector>

#include "server/net/http/router.hpp"

namespace inarow {

class Analyst;
class History;
class Metrics;
class Service;

std::vector<Route> make_routes(Service& service, History& history, Analyst& analyst, Metrics& metrics,
                               const std::string& web_root);

}  // namespace inarow
