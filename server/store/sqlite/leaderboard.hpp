// The best ratings of a variant, at a cost that does not grow with the number of rated players.
#pragma once

#include "server/play/ports/history.hpp"
#include "server/store/sqlite/connection.hpp"
#include "server/store/sqlite/read_failures.hpp"

namespace inarow::sqlite {

// As `Database::leaderboard`.
std::vector<Leader> find_leaders(Connection& connection, ReadFailures& failures,
                                 const LeaderboardQuery& query, std::int64_t unix_ms);

}  // namespace inarow::sqlite
