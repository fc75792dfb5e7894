// The table of every HTTP route.
#pragma once

#include <string>
#include <vector>

#include "server/net/http/router.hpp"
#include "server/net/net_policy.hpp"

namespace inarow {

class Analyst;
class History;
class Metrics;
class Play;

std::vector<Route> make_routes(Play& play, History& history, Analyst& analyst, Metrics& metrics,
                               const NetPolicy& policy, const ReadClock& clock);

}  // namespace inarow
