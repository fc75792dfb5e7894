#include "server/store/schema.hpp"

#include <fmt/core.h>

#include <array>
#include <stdexcept>

namespace inarow {
namespace {

constexpr std::int64_t application_id = 0x696E726F;  // "inro"

constexpr std::string_view version_1 = R"sql(
CREATE TABLE players (
  number INTEGER PRIMARY KEY,
  secret INTEGER NOT NULL,
  token_sha256 BLOB UNIQUE,
  name TEXT NOT NULL,
  bot INTEGER NOT NULL
) STRICT;

CREATE TABLE ratings (
  player INTEGER NOT NULL,
  size INTEGER NOT NULL,
  k INTEGER NOT NULL,
  rule INTEGER NOT NULL,
  rating REAL NOT NULL,
  deviation REAL NOT NULL,
  volatility REAL NOT NULL,
  games INTEGER NOT NULL,
  PRIMARY KEY (player, size, k, rule)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_best_first ON ratings (size, k, rule, rating DESC);

-- One row of game events a commit, until they are filed under their games.
CREATE TABLE journal (
  batch INTEGER PRIMARY KEY,
  changes BLOB NOT NULL
) STRICT;

-- A started game links to each player's game before it. Unlike an index by player, that chain
-- writes no page but the newest.
CREATE TABLE games (
  number INTEGER PRIMARY KEY,
  secret INTEGER NOT NULL,
  status INTEGER NOT NULL, -- 0 waiting, 1 playing, 2 over
  x INTEGER,
  o INTEGER,
  x_previous INTEGER,
  o_previous INTEGER,
  idle_since INTEGER, -- Unix ms, for an unfinished game that only the idle time-out ends
  parts INTEGER NOT NULL, -- how many rows of log_parts come before `log`
  log BLOB NOT NULL
) STRICT;
CREATE INDEX games_unfinished ON games (number) WHERE status < 2;
CREATE INDEX games_unfinished_as_x ON games (x) WHERE status < 2;
CREATE INDEX games_unfinished_as_o ON games (o) WHERE status < 2;
CREATE INDEX games_idle ON games (idle_since) WHERE idle_since IS NOT NULL;

-- The earlier events of a long game, so that filing a move never rewrites all of them.
CREATE TABLE log_parts (
  game INTEGER NOT NULL,
  part INTEGER NOT NULL,
  log BLOB NOT NULL,
  PRIMARY KEY (game, part)
) STRICT, WITHOUT ROWID;

CREATE TABLE latest_games (
  player INTEGER PRIMARY KEY,
  game INTEGER NOT NULL
) STRICT;

CREATE TABLE tournaments (
  number INTEGER PRIMARY KEY,
  secret INTEGER NOT NULL,
  finished INTEGER NOT NULL
) STRICT;
CREATE INDEX tournaments_unfinished ON tournaments (number) WHERE finished = 0;

CREATE TABLE tournament_events (
  tournament INTEGER NOT NULL,
  sequence INTEGER NOT NULL,
  event BLOB NOT NULL,
  PRIMARY KEY (tournament, sequence)
) STRICT, WITHOUT ROWID;
)sql";

constexpr std::array all_scripts{version_1};

}  // namespace

std::span<const std::string_view> migrations() { return all_scripts; }

int checked_version(Database& database, std::size_t latest) {
  const std::int64_t owner = database.integer("PRAGMA application_id").value_or(0);
  const std::int64_t version = database.integer("PRAGMA user_version").value_or(0);
  const bool empty = database.integer("SELECT count(*) FROM sqlite_schema") == 0;
  if (owner == 0 && version == 0 && empty) return 0;
  if (owner != application_id || version < 1) {
    throw std::runtime_error("is another program's database, not an inarow one");
  }
  if (static_cast<std::size_t>(version) > latest) {
    throw std::runtime_error(
        fmt::format("is from a newer inarow: its version is {}, and this one reads up to {}. Upgrade inarow",
                    version, latest));
  }
  return static_cast<int>(version);
}

void migrate(Database& database, std::span<const std::string_view> scripts) {
  const auto missing = scripts.subspan(checked_version(database, scripts.size()));
  if (missing.empty()) return;
  database.write([&] {
    for (const std::string_view script : missing) database.run_script(std::string(script));
    database.run_script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, scripts.size()));
  });
}

}  // namespace inarow
