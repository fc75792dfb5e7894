// The questions about the past that a kind of database must answer. Every call blocks, and throws if it
// fails.
#pragma once

#include <cstdint>

#include "server/play/ports/history.hpp"

namespace inarow {

// They see all that was written, and a list leaves out what is damaged. One thread asks them.
class Queries {
 public:
  virtual ~Queries() = default;

  virtual GamePage games(const GameQuery& query) = 0;
  // In these two, deviations have grown with absence up to the start of the UTC day that holds `unix_ms`. In
  // a large variant, the order past the first page may be a minute old.
  virtual LeaderPage leaderboard(const LeaderboardQuery& query, std::int64_t unix_ms) = 0;
  virtual Profile profile(PlayerId player, std::int64_t unix_ms) = 0;
  virtual PlayerPage players(const PlayerQuery& query) = 0;
  virtual ResultPage results(TournamentId tournament, std::int64_t after) = 0;
  virtual ExportPage export_games(TournamentId tournament, std::int64_t after) = 0;
};

}  // namespace inarow
