// Reads tournaments, whose logs are one row an event, and the forfeited games that those stand for.
#pragma once

#include "server/store/tables/read_failures.hpp"
#include "server/store/tables/reader.hpp"

namespace inarow::tables {

TournamentLog read_tournament_log(Reader& reader, TournamentNumber tournament);
// It reads one row, and so gives the announcement without its name.
event::Announced read_announcement(Reader& reader, TournamentNumber tournament);
std::optional<GameLog> find_forfeited_log(Reader& reader, GameId id);

// Newest first, and without those that are damaged.
message::TournamentList list_tournaments(Reader& reader, ReadFailures& failures,
                                         const TournamentListQuery& query);

}  // namespace inarow::tables
