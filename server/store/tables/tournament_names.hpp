// The names and codes of a tournament's entrants, which are kept beside its log so that they can be erased.
#pragma once

#include "server/play/events/game_events.hpp"
#include "server/play/events/tournament_events.hpp"
#include "server/store/tables/reader.hpp"
#include "server/store/tables/tournament_writer.hpp"

namespace inarow::tables {

// Stores whichever of them the event holds.
void write_names(TournamentWriter& writer, TournamentNumber tournament, const TournamentEvent& event);

// These put the latest of them into events that were read back.
void restore_names(Reader& reader, TournamentNumber tournament, TournamentLog& log);
void restore_names(Reader& reader, event::Created& game);

}  // namespace inarow::tables
