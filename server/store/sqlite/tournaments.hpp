// Tournaments, whose logs are one row an event.
#pragma once

#include "server/play/ports/store.hpp"
#include "server/store/records/records.hpp"
#include "server/store/sqlite/connection.hpp"
#include "server/store/sqlite/read_failures.hpp"

namespace inarow::sqlite {

// Stores the event with its names, unless its tournament has been deleted.
void write_tournament_change(Connection& connection, const TournamentChange& change);

// Each can be repeated with no effect. A tournament is added before its first entry is written.
void add_tournament(Connection& connection, TournamentId id, const std::string& name);
void write_tournament_entry(Connection& connection, TournamentNumber tournament,
                            const stored::TournamentEntry& entry);

bool tournament_exists(Connection& connection, TournamentId id);
TournamentLog read_tournament_log(Connection& connection, TournamentNumber tournament);
// These two read one row, and so give an announcement without its name.
TournamentEvent read_tournament_event(Connection& connection, TournamentNumber tournament,
                                      std::int64_t sequence);
event::Announced read_announcement(Connection& connection, TournamentNumber tournament);

// Newest first, and without those that are damaged.
message::TournamentList list_tournaments(Connection& connection, ReadFailures& failures,
                                         const TournamentListQuery& query);

}  // namespace inarow::sqlite
