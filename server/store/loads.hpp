// Reading logs and players back, for `play`. The journal must have been filed.
#pragma once

#include "server/play/store.hpp"
#include "server/store/database.hpp"

namespace inarow {

Recovered recover(Database& database);
Loaded load(Database& database, const Wanted& wanted);

// Without ratings.
StoredPlayer read_player(Database& database, Number number);
GameLog decode_game_log(std::string_view bytes);
bool tournament_exists(Database& database, TournamentId id);

}  // namespace inarow
