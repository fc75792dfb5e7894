// Reads a variant's ratings in the order of its leaderboard.
#pragma once

#include "server/play/ports/history.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

// As `tables::Reader`'s `places` and `top_places`.
std::vector<Place> read_places(Connection& connection, std::int64_t variant, bool bots, std::int64_t today);
std::vector<Place> read_top_places(Connection& connection, std::int64_t variant, std::optional<bool> bots,
                                   int limit, std::int64_t today);

}  // namespace inarow::sqlite
