// The index or chain that gives a list's games in order.
#pragma once

#include <functional>

#include "server/play/ports/history.hpp"
#include "server/store/sqlite/game_rows.hpp"

namespace inarow::sqlite {

// Returns whether to go on.
using VisitGame = std::function<bool(const GameRow&)>;

// Visits the games of the query's player, or everyone's, in its order and from its cursor. It takes the
// shortest list that holds every match, which may hold other games too. `variant` is the query's, by number.
void walk_list(Connection& connection, const GameQuery& query, std::optional<std::int64_t> variant,
               const VisitGame& visit);

}  // namespace inarow::sqlite
