// Finds players for the server's owner.
#pragma once

#include "server/play/ports/history.hpp"
#include "server/store/tables/reader.hpp"

namespace inarow::tables {

// A search by name reads every player's.
PlayerPage search_players(Reader& reader, const PlayerQuery& query);

}  // namespace inarow::tables
