// What a kind of database must do to be the server's store. Every call blocks, and throws if it fails.
#pragma once

#include <cstdint>
#include <vector>

#include "server/play/ports/history.hpp"
#include "server/play/ports/store.hpp"

namespace inarow {

// One thread may write and load while another queries.
class Database {
 public:
  virtual ~Database() = default;

  // Comes before any other call. Its error is one line for the user.
  virtual Recovered recover() = 0;

  // Stores all of a batch's changes durably, or none. Numbers rise from batch to batch. The latest batch may
  // be written again under its number with no effect, so a write whose outcome is unknown can be retried.
  virtual void write(const Batch& batch, std::int64_t number) = 0;
  // Does the work that `write` put off. No read needs it.
  virtual void compact() = 0;
  // Deletes a small page of what is too old, and returns whether more may be left. An event that is written
  // later for a deleted game or tournament is dropped.
  virtual bool delete_old(const Retention& retention) = 0;
  // Sees all that was written. What it cannot read is in `Loaded::failed`, and holds up nothing else. Only a
  // login and the two pages go on without a damaged game.
  virtual Loaded load(const Wanted& wanted) = 0;

  // The queries. They see all that was written, and a list leaves out what is damaged.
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
