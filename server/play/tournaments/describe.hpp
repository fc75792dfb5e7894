// Makes the `tournament` message, or gives the one made before if it still holds.
#pragma once

#include "server/play/tournaments/live_tournament.hpp"

namespace inarow {

std::shared_ptr<const TournamentDescription> describe(LiveTournament& tournament, Instant now);

}  // namespace inarow
