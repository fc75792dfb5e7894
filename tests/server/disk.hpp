// A real in-memory database that remembers which logs it was given, so that all of them can be read back.
#pragma once

#include <map>
#include <memory>

#include "server/store/database.hpp"

namespace inarow::testing {

class Disk {
 public:
  Disk();

  Database& database() { return *database_; }
  void write(const Batch& batch, std::int64_t number);
  // Reads back every game and tournament that was written, and these logins. Throws if one is damaged.
  Loaded load_everything(std::vector<std::string> logins);

 private:
  std::unique_ptr<Database> database_;
  std::map<GameNumber, GameId> written_games_;
  std::map<TournamentNumber, TournamentId> written_tournaments_;
};

}  // namespace inarow::testing
