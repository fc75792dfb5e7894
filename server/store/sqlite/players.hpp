// Players and their ratings.
#pragma once

#include <unordered_set>

#include "server/play/ports/store.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

void write_player(Connection& connection, const PlayerChange& change);

std::optional<PlayerNumber> find_player(Connection& connection, std::string_view token);
// Without ratings.
std::optional<StoredPlayer> read_player(Connection& connection, PlayerNumber number);
std::unordered_set<PlayerNumber> banned_players(Connection& connection);
// From a query that opens with rating, deviation, volatility and games.
Rating rating_in(Rows& rows);
std::vector<VariantRating> read_ratings(Connection& connection, PlayerNumber player);

}  // namespace inarow::sqlite
