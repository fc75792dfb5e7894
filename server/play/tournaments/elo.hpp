// What a score says about strength.
#pragma once

#include "protocol/tournament_messages.hpp"

namespace inarow {

// The Elo difference that a score against the field suggests, and its 95% interval.
message::EloEstimate estimate_elo(int wins, int draws, int losses);

}  // namespace inarow
