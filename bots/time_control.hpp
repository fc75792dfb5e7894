// A time control as people type it.
#pragma once

#include <optional>
#include <string_view>

#include "protocol/terms.hpp"

namespace inarow::bots {

// "3+2" is three minutes each and two seconds more for every move, and "5s" is five seconds a move.
// Nothing for other text, or for a time that the server would refuse.
std::optional<TimeControl> parse_time_control(std::string_view text);

}  // namespace inarow::bots
