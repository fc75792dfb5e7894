// Finds forfeited games, which have no rows: one event in their tournament's log stands for many.
#pragma once

#include "server/play/ports/store.hpp"
#include "server/store/records/records.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

// Takes the games' numbers, and notes where their event is. It can be repeated with no effect.
void add_forfeits(Connection& connection, TournamentNumber tournament, int sequence,
                  const stored::Forfeited& forfeited);

std::optional<GameLog> find_forfeited_log(Connection& connection, GameId id);

// How many games each of a tournament's `Forfeited` events stands for, by sequence number.
std::map<std::int64_t, std::int64_t> count_forfeits(Connection& connection, TournamentNumber tournament);

}  // namespace inarow::sqlite
