// Which requests may go ahead of their address's line.
#pragma once

#include <string_view>

namespace inarow {

// Those that a player sends while a clock runs: a move, and whatever a move could be stuck behind.
bool is_urgent(std::string_view request_text);

}  // namespace inarow
