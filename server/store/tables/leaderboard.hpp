// Reads a page of a variant's leaderboard, or one player's row of it.
#pragma once

#include "server/store/tables/rankings.hpp"
#include "server/store/tables/read_failures.hpp"

namespace inarow::tables {

LeaderPage find_leaders(Reader& reader, ReadFailures& failures, Rankings& rankings,
                        const LeaderboardQuery& query, std::int64_t unix_ms);

// As it had grown by the start of the day.
std::optional<Rating> rating_at(Reader& reader, PlayerNumber player, std::int64_t variant,
                                std::int64_t unix_ms);

// Nothing if the player is banned, has no rating in this variant, or is not of the kind that `bots` picks.
std::optional<Leader> find_leader(Reader& reader, Rankings& rankings, std::int64_t variant,
                                  PlayerNumber player, std::optional<bool> bots, std::int64_t unix_ms);

}  // namespace inarow::tables
