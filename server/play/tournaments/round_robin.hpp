// The round-robin format: every pair plays the same number of games, as soon as both are free.
#pragma once

#include <utility>
#include <vector>

#include "server/play/events/game_events.hpp"
#include "server/play/tournaments/tournament_state.hpp"

namespace inarow::round_robin {

int total_games(std::size_t entrants, int games_per_pair);
int total_games(const TournamentState& tournament);
bool all_played(const TournamentState& tournament);
int games_left(const TournamentState& tournament, EntrantIndex a, EntrantIndex b);

// Which of the free entrants play each other now.
std::vector<std::pair<EntrantIndex, EntrantIndex>> pair_up(const TournamentState& tournament,
                                                           std::vector<EntrantIndex> free);

// The side that `entrant` has in the pair's next game.
Side next_side(const TournamentState& tournament, EntrantIndex entrant, EntrantIndex opponent);
// The pair's next game, with its sides and opening.
event::Created next_game(const TournamentState& tournament, EntrantIndex a, EntrantIndex b);

}  // namespace inarow::round_robin
