// Reading logs and players back, for `play`. The journal must have been filed.
#pragma once

#include <span>

#include "server/play/ports/store.hpp"
#include "server/store/database.hpp"

namespace inarow {

// Throws if anything that it needs is damaged.
Recovered recover(Database& database);
// Leaves out a damaged game or tournament, so that asking for one cannot hold up all the others.
Loaded load(Database& database, const Wanted& wanted);

// Without ratings.
StoredPlayer read_player(Database& database, PlayerNumber number);
GameLog read_game_log(Database& database, GameNumber game, std::span<const GameEvent> unfiled = {});
bool tournament_exists(Database& database, TournamentId id);

}  // namespace inarow
