// Replaces a player's name in their stored tournaments.
#pragma once

#include "server/play/events/name_change.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

void write_name_change(Connection& connection, const NameChange& change);

}  // namespace inarow::sqlite
