// Ranks a tournament's entrants by their results.
#pragma once

#include <vector>

#include "protocol/tournament_messages.hpp"
#include "server/play/tournaments/tournament_state.hpp"

namespace inarow {

// Best first. Each row's card has only the player's number, and its `state` is left to the caller.
std::vector<message::Standing> standings_of(const TournamentState& tournament);

// Nothing unless there are two entrants, and a game of theirs counts. Its `player` is left to the caller.
std::optional<message::HeadToHead> head_to_head_of(const TournamentState& tournament);

}  // namespace inarow
