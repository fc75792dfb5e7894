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
  // Does the work that `write` put off. Until then, lists may lack the latest games.
  virtual void compact() = 0;
  // Sees all that was written. Leaves out a damaged game or tournament, so that it holds up no other.
  virtual Loaded load(const Wanted& wanted) = 0;

  // The queries. Each state in their answers is as last written.
  virtual GamePage games(const GameQuery& query) = 0;
  virtual std::vector<Leader> leaderboard(const LeaderboardQuery& query) = 0;
  virtual ResultPage results(TournamentId tournament, std::int64_t after) = 0;
};

}  // namespace inarow
