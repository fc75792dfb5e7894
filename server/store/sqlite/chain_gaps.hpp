// Keeps a player's chains whole when games are deleted out of the chains' order.
#pragma once

#include "server/play/ports/history.hpp"
#include "server/store/sqlite/game_rows.hpp"

namespace inarow::sqlite {

// Comes before a listed game is deleted. Only its own links are known, not who links to it, so it leaves a
// gap that names the next game. There is at most one gap for each link to a game that stays.
void bridge_chains(Connection& connection, const GameRow& row);

// Where the chain goes on past a game that has no row.
std::optional<GameNumber> game_after_gap(Connection& connection, PlayerNumber player, GameOrder chain,
                                         GameNumber deleted);

}  // namespace inarow::sqlite
