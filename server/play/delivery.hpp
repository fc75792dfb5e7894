// The service's loops, which deliver each notice and bring each touched log up to date.
#pragma once

#include "server/play/parts.hpp"

namespace inarow {

// Until there are none left, including those that delivering posts.
void deliver_notices(Parts& parts);

// Does all that is due before a batch closes: starts clocks, searches and tournament games, broadcasts
// standings, and lets what is idle leave memory. In an outage it only delivers notices.
void update_touched(Parts& parts);

}  // namespace inarow
