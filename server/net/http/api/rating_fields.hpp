// A ranked rating, as the leaderboard and a player's page both give it.
#pragma once

#include <cmath>

#include "protocol/json/json_writer.hpp"
#include "server/play/ports/stored_player.hpp"

namespace inarow {

inline void write_rating_fields(JsonWriter& json, const Rating& rating, std::optional<std::int64_t> rank) {
  json.field("rating", std::lround(rating.value));
  json.field("deviation", std::lround(rating.deviation));
  json.field("games", rating.games);
  json.field("provisional", rating.provisional());
  if (rank) json.field("rank", *rank);
}

}  // namespace inarow
