// The names and codes of a tournament's entrants, which are kept beside its log so that they can be erased.
#pragma once

#include "server/play/events/game_events.hpp"
#include "server/play/events/tournament_events.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

// Stores whichever of them the event holds.
void write_names(Connection& connection, TournamentNumber tournament, const TournamentEvent& event);

// These put the latest of them into events that were read back.
void restore_names(Connection& connection, TournamentNumber tournament, TournamentLog& log);
void restore_names(Connection& connection, event::Created& game);

}  // namespace inarow::sqlite
