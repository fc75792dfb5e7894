#include "server/store/sqlite/schema.hpp"

#include <fmt/core.h>

#include <array>
#include <stdexcept>

#include "server/store/sqlite/script_functions.hpp"

namespace inarow::sqlite {
namespace {

constexpr std::int64_t application_id = 0x696E726F;  // "inro"

// Dates are in Unix milliseconds, and records/codes.hpp has the codes.
constexpr std::string_view version_2 = R"sql(
-- The only table that holds a player's name.
CREATE TABLE players (
  number INTEGER PRIMARY KEY,
  secret INTEGER NOT NULL,
  token_sha256 BLOB UNIQUE,
  name TEXT NOT NULL,
  bot INTEGER NOT NULL
) STRICT;

CREATE TABLE variants (
  number INTEGER PRIMARY KEY,
  row_count INTEGER NOT NULL,
  col_count INTEGER NOT NULL,
  k INTEGER NOT NULL,
  rule INTEGER NOT NULL,
  gravity INTEGER NOT NULL,
  opening_rule INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX variants_by_rules ON variants (row_count, col_count, k, rule, gravity, opening_rule);

CREATE TABLE ratings (
  player INTEGER NOT NULL,
  variant INTEGER NOT NULL,
  bot INTEGER NOT NULL, -- the player's, so that the index can keep people and bots apart
  rating REAL NOT NULL,
  deviation REAL NOT NULL,
  volatility REAL NOT NULL,
  games INTEGER NOT NULL,
  rated_at INTEGER NOT NULL, -- when the latest of those games ended
  PRIMARY KEY (player, variant)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_best_first ON ratings (variant, bot, rating DESC, player);

-- One row: the highest numbers given out, which stay taken when their rows are deleted.
CREATE TABLE counters (
  last_game INTEGER NOT NULL,
  last_end_order INTEGER NOT NULL,
  last_tournament INTEGER NOT NULL
) STRICT;
INSERT INTO counters VALUES (0, 0, 0);

-- One row of game events a commit, until compaction moves them to their games.
CREATE TABLE journal (
  batch INTEGER PRIMARY KEY,
  entries BLOB NOT NULL
) STRICT;

-- A game's log, and what is needed to find it. A listed game links to each player's game that started
-- before it, and to the one that ended before it. Unlike an index by player, those chains write no page
-- but the newest.
CREATE TABLE games (
  number INTEGER PRIMARY KEY,
  secret INTEGER NOT NULL,
  status INTEGER NOT NULL, -- 0 waiting, 1 playing, 2 over
  listed INTEGER NOT NULL, -- whether lists show it, as they do from its start
  expires INTEGER NOT NULL, -- whether the idle time-out applies to it
  variant INTEGER, -- NULL only if the log was damaged in version 1
  rated INTEGER NOT NULL,
  result INTEGER,
  active_at INTEGER NOT NULL, -- the last date in the log: once it is over, its end
  end_order INTEGER, -- counts games as they end, whatever the system's date does
  x INTEGER,
  x_started_before INTEGER,
  x_ended_before INTEGER,
  o INTEGER,
  o_started_before INTEGER,
  o_ended_before INTEGER,
  events INTEGER NOT NULL, -- how many the whole log holds
  parts INTEGER NOT NULL, -- how many rows of log_parts come before `log`
  log BLOB NOT NULL
) STRICT;
-- Every index ends in the game's number. These four hold few games at a time.
CREATE INDEX games_playing ON games (status) WHERE status = 1;
CREATE INDEX games_unfinished_as_x ON games (x) WHERE status < 2;
CREATE INDEX games_unfinished_as_o ON games (o) WHERE status < 2;
CREATE INDEX games_idle ON games (active_at) WHERE status < 2 AND expires;
-- These three get a game once, when it ends, and near their newest entries.
CREATE INDEX games_over_by_variant ON games (variant) WHERE status = 2 AND listed;
CREATE INDEX games_by_end ON games (end_order) WHERE status = 2 AND listed;
CREATE INDEX games_by_variant_and_end ON games (variant, end_order) WHERE status = 2 AND listed;

-- The earlier events of a long game, so that compacting a move never rewrites all of them.
CREATE TABLE log_parts (
  game INTEGER NOT NULL,
  part INTEGER NOT NULL,
  log BLOB NOT NULL,
  PRIMARY KEY (game, part)
) STRICT, WITHOUT ROWID;

-- Where each player's two chains begin.
CREATE TABLE latest_games (
  player INTEGER PRIMARY KEY,
  started INTEGER,
  ended INTEGER
) STRICT;

CREATE TABLE tournaments (
  number INTEGER PRIMARY KEY,
  secret INTEGER NOT NULL,
  name TEXT NOT NULL,
  finished_at INTEGER
) STRICT;
CREATE INDEX tournaments_by_end ON tournaments (finished_at);

-- Each tournament's host, and everyone who ever entered it.
CREATE TABLE tournament_players (
  player INTEGER NOT NULL,
  tournament INTEGER NOT NULL,
  PRIMARY KEY (player, tournament)
) STRICT, WITHOUT ROWID;

CREATE TABLE tournament_events (
  tournament INTEGER NOT NULL,
  sequence INTEGER NOT NULL,
  entry BLOB NOT NULL,
  PRIMARY KEY (tournament, sequence)
) STRICT, WITHOUT ROWID;

-- What could not be read of a version 1 database, byte for byte, for whoever wants to mend it.
CREATE TABLE damaged_version_1_logs (
  kind TEXT NOT NULL, -- 'game' or 'tournament'
  number INTEGER NOT NULL,
  part INTEGER NOT NULL, -- of a game's log, or a tournament event's sequence number
  bytes BLOB NOT NULL
) STRICT;
)sql";

// script_functions.hpp has `has_clock`.
constexpr std::string_view version_3 = R"sql(
-- Whether the game has a clock. It is 0 for all that ended before this version.
ALTER TABLE games ADD COLUMN timed INTEGER NOT NULL DEFAULT 0;
UPDATE games INDEXED BY games_unfinished_as_x SET timed = 1
  WHERE status < 2 AND has_clock(coalesce((SELECT log FROM log_parts WHERE game = number AND part = 0), log));
-- What a server loads before it listens, and what it pages through afterwards.
CREATE INDEX games_supervised ON games (expires) WHERE status < 2 AND NOT expires;
CREATE INDEX games_timed ON games (status) WHERE status = 1 AND expires AND timed;

-- The games that each Forfeited event stands for. They have one secret, and no rows of their own.
CREATE TABLE forfeits (
  first_game INTEGER PRIMARY KEY,
  games INTEGER NOT NULL,
  secret INTEGER NOT NULL,
  tournament INTEGER NOT NULL,
  sequence INTEGER NOT NULL
) STRICT;
CREATE INDEX forfeits_by_tournament ON forfeits (tournament);

-- The last day, counted from 1970, at whose start absence has not yet made the rating provisional. It is NULL
-- for one that was so already. This is Glicko-2's `ms_until_provisional`, and a test holds the two together.
ALTER TABLE ratings ADD COLUMN established_until INTEGER AS (CASE WHEN deviation <= 110 THEN CAST(
  rated_at / 86400000.0 + (110 * 110 - deviation * deviation) / (30177.8715218582 * volatility * volatility)
  AS INTEGER) END);
CREATE INDEX ratings_established ON ratings (variant, bot, established_until, rating DESC, player)
  WHERE established_until IS NOT NULL;
)sql";

// From this version on a log may hold gravity, renju, swap2 and rectangles, which older programs cannot read.
constexpr std::string_view version_4 = R"sql(
-- play/players/player_card.hpp explains their numbers.
INSERT INTO players (number, secret, name, bot)
  VALUES ((1 << 40) + 1, 0, 'Computer (club)', 1), ((1 << 40) + 2, 0, 'Computer (expert)', 1);
)sql";

// From this version on a log may hold a Swiss, and entries that changed hands.
constexpr std::string_view version_5 = R"sql(
-- What the tournament calls the player. It is NULL while that follows the player's own name.
ALTER TABLE tournament_players ADD COLUMN name TEXT;
UPDATE tournament_players SET name = (SELECT players.name FROM players WHERE number = player);

-- Each code is the latest. The host can ask to see them, so they are not hashed.
CREATE TABLE rosters (
  tournament INTEGER NOT NULL,
  line INTEGER NOT NULL,
  name TEXT NOT NULL,
  code TEXT NOT NULL,
  PRIMARY KEY (tournament, line)
) STRICT, WITHOUT ROWID;
)sql";

// From this version on a log may hold a challenge, a withdrawn offer and a take-back.
constexpr std::string_view version_6 = R"sql(
ALTER TABLE players ADD COLUMN takes_challenges INTEGER NOT NULL DEFAULT 1;

-- The two players of an open challenge or rematch offer. They are NULL for an offer from before this version.
ALTER TABLE games ADD COLUMN offered_by INTEGER;
ALTER TABLE games ADD COLUMN offered_to INTEGER;
CREATE INDEX games_offered_by ON games (offered_by) WHERE offered_by IS NOT NULL;
CREATE INDEX games_offered_to ON games (offered_to, status) WHERE offered_to IS NOT NULL;

-- The results of the games in the player's chain.
ALTER TABLE latest_games ADD COLUMN won INTEGER NOT NULL DEFAULT 0;
ALTER TABLE latest_games ADD COLUMN lost INTEGER NOT NULL DEFAULT 0;
ALTER TABLE latest_games ADD COLUMN drawn INTEGER NOT NULL DEFAULT 0;
INSERT INTO latest_games (player, won, lost, drawn)
  SELECT x, result = 0, result = 1, result = 2 FROM games NOT INDEXED WHERE listed AND result < 3
  UNION ALL SELECT o, result = 1, result = 0, result = 2 FROM games NOT INDEXED WHERE listed AND result < 3
  ON CONFLICT DO UPDATE
  SET won = won + excluded.won, lost = lost + excluded.lost, drawn = drawn + excluded.drawn;
)sql";

// From this version on a log may hold an admission.
constexpr std::string_view version_7 = R"sql(
ALTER TABLE players ADD COLUMN name_locked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN banned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN erased INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_banned ON players (banned) WHERE banned;

CREATE TABLE banned_addresses (
  range TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- Counts the times that ratings left the leaderboards or came back, after which no copy of one serves.
ALTER TABLE counters ADD COLUMN ranking_changes INTEGER NOT NULL DEFAULT 0;
-- Whether an erased name may still lie in the unused part of a page, or in the WAL.
ALTER TABLE counters ADD COLUMN needs_scrub INTEGER NOT NULL DEFAULT 0;

-- Where a player's chain goes on when it reaches a deleted game, if it does.
CREATE TABLE chain_gaps (
  player INTEGER NOT NULL,
  by_end INTEGER NOT NULL,
  deleted_game INTEGER NOT NULL,
  next_game INTEGER NOT NULL,
  PRIMARY KEY (player, by_end, deleted_game)
) STRICT, WITHOUT ROWID;
CREATE INDEX chain_gaps_by_next ON chain_gaps (player, by_end, next_game);

-- These two find what is to be deleted.
CREATE INDEX games_never_started ON games (active_at) WHERE status = 2 AND NOT listed;
CREATE INDEX tournament_players_by_tournament ON tournament_players (tournament);
)sql";

constexpr std::array all_scripts{version_2, version_3, version_4, version_5, version_6, version_7};

std::int64_t version_after(std::span<const std::string_view> scripts) { return std::ssize(scripts) + 1; }

}  // namespace

std::span<const std::string_view> migrations() { return all_scripts; }

int checked_version(Connection& connection, std::span<const std::string_view> scripts) {
  const std::int64_t owner = connection.integer("PRAGMA application_id").value_or(0);
  const std::int64_t version = connection.integer("PRAGMA user_version").value_or(0);
  const bool empty = connection.integer("SELECT count(*) FROM sqlite_schema") == 0;
  if (owner == 0 && version == 0 && empty) return 0;
  if (owner != application_id || version < 1) {
    throw std::runtime_error("is another program's database, not an inarow one");
  }
  if (version > version_after(scripts)) {
    throw std::runtime_error(
        fmt::format("is from a newer inarow: its version is {}, and this one reads up to {}. Upgrade inarow",
                    version, version_after(scripts)));
  }
  return static_cast<int>(version);
}

void migrate(Connection& connection, std::span<const std::string_view> scripts) {
  const int version = checked_version(connection, scripts);
  const auto missing = scripts.subspan(version == 0 ? 0 : version - 1);
  if (missing.empty()) return;
  add_script_functions(connection);
  for (const std::string_view script : missing) connection.run_script(std::string(script));
  connection.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id,
                                    version_after(scripts)));
}

}  // namespace inarow::sqlite
