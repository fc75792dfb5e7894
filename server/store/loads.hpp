// Reading logs and players back, for `play`. The journal must have been filed.
#pragma once

#include "server/play/store.hpp"
#include "server/store/database.hpp"

namespace inarow {

Recovered recover(Database& database);
Loaded load(Database& database, const Wanted& wanted);

// Without ratings.
StoredPlayer read_player(Database& database, Number number);
GameLog read_game_log(Database& database, Number game);
bool tournament_exists(Database& database, TournamentId id);

}  // namespace inarow
