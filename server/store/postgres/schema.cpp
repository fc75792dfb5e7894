#include "server/store/postgres/schema.hpp"

#include <array>

namespace inarow::postgres {
namespace {

// Where a table has a namesake in sqlite/schema.cpp, that explains its columns.
constexpr std::string_view version_1 = R"sql(
-- One row, which marks the schema as ours.
CREATE TABLE inarow (
  version integer NOT NULL,
  cluster uuid NOT NULL
);
INSERT INTO inarow VALUES (0, gen_random_uuid());

-- One row. To shorten a table, vacuum would lock it.
CREATE TABLE lease (
  id integer PRIMARY KEY CHECK (id = 1),
  epoch bigint NOT NULL,
  last_batch bigint NOT NULL,
  holder bigint,
  lease_until timestamptz NOT NULL
) WITH (vacuum_truncate = false);
INSERT INTO lease VALUES (1, 0, 0, NULL, '-infinity');

CREATE TABLE nodes (
  node bigint PRIMARY KEY,
  has_bus boolean NOT NULL,
  alive_until timestamptz NOT NULL
) WITH (vacuum_truncate = false);

CREATE TABLE counters (
  id integer PRIMARY KEY CHECK (id = 1),
  last_game bigint NOT NULL DEFAULT 0,
  last_start_order bigint NOT NULL DEFAULT 0,
  last_end_order bigint NOT NULL DEFAULT 0,
  last_tournament bigint NOT NULL DEFAULT 0,
  ranking_changes bigint NOT NULL DEFAULT 0,
  compacted bigint NOT NULL DEFAULT 0 -- the last place in the journal that compaction took
) WITH (vacuum_truncate = false);
INSERT INTO counters VALUES (1);

-- Places go on from one epoch to the next, unlike batches' numbers.
CREATE TABLE journal (
  place bigint PRIMARY KEY,
  entries bytea NOT NULL
) WITH (vacuum_truncate = false, autovacuum_vacuum_scale_factor = 0);

CREATE TABLE players (
  number bigint PRIMARY KEY,
  secret bigint NOT NULL,
  token_sha256 bytea UNIQUE,
  name text NOT NULL,
  bot boolean NOT NULL,
  takes_challenges boolean NOT NULL DEFAULT true,
  name_locked boolean NOT NULL DEFAULT false,
  banned boolean NOT NULL DEFAULT false,
  erased boolean NOT NULL DEFAULT false
);
CREATE INDEX players_banned ON players (number) WHERE banned;
-- Statistics would keep a sample of the names, erased or not.
ALTER TABLE players ALTER name SET STATISTICS 0;
INSERT INTO players (number, secret, name, bot)
  VALUES ((1::bigint << 40) + 1, 0, 'Computer (club)', true), ((1::bigint << 40) + 2, 0, 'Computer (expert)', true);

-- Of the player's listed games, deleted ones included.
CREATE TABLE player_results (
  player bigint PRIMARY KEY,
  won bigint NOT NULL,
  lost bigint NOT NULL,
  drawn bigint NOT NULL
);

CREATE TABLE banned_addresses (
  range text COLLATE "C" PRIMARY KEY
);

CREATE TABLE variants (
  number bigint PRIMARY KEY,
  row_count integer NOT NULL,
  col_count integer NOT NULL,
  k integer NOT NULL,
  rule integer NOT NULL,
  gravity boolean NOT NULL,
  opening_rule integer NOT NULL,
  UNIQUE (row_count, col_count, k, rule, gravity, opening_rule)
);

CREATE TABLE ratings (
  player bigint NOT NULL,
  variant bigint NOT NULL,
  bot boolean NOT NULL,
  rating float8 NOT NULL,
  deviation float8 NOT NULL,
  volatility float8 NOT NULL,
  games integer NOT NULL,
  rated_at bigint NOT NULL,
  established_until bigint GENERATED ALWAYS AS (CASE WHEN deviation <= 110 THEN trunc(
    rated_at / 86400000.0::float8 + (110 * 110 - deviation ^ 2) / (30177.8715218582 * greatest(volatility, 1e-6) ^ 2)
  ) END) STORED,
  PRIMARY KEY (player, variant)
);
CREATE INDEX ratings_best_first ON ratings (variant, bot, rating DESC, player);
CREATE INDEX ratings_established ON ratings (variant, bot, established_until, rating DESC, player)
  WHERE established_until IS NOT NULL;

-- The room left in each page lets a move's compaction rewrite the row there, and touch no index. That is why
-- no index names `active_at` itself.
CREATE TABLE games (
  number bigint PRIMARY KEY,
  secret bigint NOT NULL,
  variant bigint,
  active_at bigint NOT NULL,
  end_order bigint,
  x bigint,
  x_start_order bigint, -- rises with each game that this player starts
  o bigint,
  o_start_order bigint,
  offered_by bigint,
  offered_to bigint,
  idle_since bigint GENERATED ALWAYS AS (CASE WHEN status < 2 AND expires THEN active_at END) STORED,
  cancelled_at bigint GENERATED ALWAYS AS (CASE WHEN status = 2 AND NOT listed THEN active_at END) STORED,
  events integer NOT NULL,
  parts integer NOT NULL,
  status smallint NOT NULL CHECK (status BETWEEN 0 AND 2),
  result smallint CHECK (result BETWEEN 0 AND 3),
  listed boolean NOT NULL,
  expires boolean NOT NULL,
  timed boolean NOT NULL,
  rated boolean NOT NULL,
  log bytea NOT NULL
) WITH (fillfactor = 90);
CREATE INDEX games_playing ON games (number) WHERE status = 1;
CREATE INDEX games_supervised ON games (number) WHERE status < 2 AND NOT expires;
CREATE INDEX games_timed ON games (number) WHERE status = 1 AND expires AND timed;
CREATE INDEX games_idle ON games (idle_since, number) WHERE idle_since IS NOT NULL;
CREATE INDEX games_unfinished_as_x ON games (x, number) WHERE status < 2;
CREATE INDEX games_unfinished_as_o ON games (o, number) WHERE status < 2;
CREATE INDEX games_offered_by ON games (offered_by) WHERE offered_by IS NOT NULL;
CREATE INDEX games_offered_to ON games (offered_to, status, number) WHERE offered_to IS NOT NULL;
CREATE INDEX games_never_started ON games (cancelled_at) WHERE cancelled_at IS NOT NULL;
CREATE INDEX games_by_variant ON games (variant, number) WHERE listed;
CREATE INDEX games_by_end ON games (end_order) WHERE status = 2 AND listed;
CREATE INDEX games_by_variant_and_end ON games (variant, end_order) WHERE status = 2 AND listed;
CREATE INDEX games_started_as_x ON games (x, x_start_order) WHERE x_start_order IS NOT NULL;
CREATE INDEX games_started_as_o ON games (o, o_start_order) WHERE o_start_order IS NOT NULL;
CREATE INDEX games_ended_as_x ON games (x, end_order) WHERE status = 2 AND listed;
CREATE INDEX games_ended_as_o ON games (o, end_order) WHERE status = 2 AND listed;

CREATE TABLE log_parts (
  game bigint NOT NULL,
  part integer NOT NULL,
  log bytea NOT NULL,
  PRIMARY KEY (game, part)
);

CREATE TABLE tournaments (
  number bigint PRIMARY KEY,
  secret bigint NOT NULL,
  name text NOT NULL,
  finished_at bigint
);
CREATE INDEX tournaments_by_end ON tournaments (finished_at);
ALTER TABLE tournaments ALTER name SET STATISTICS 0;

CREATE TABLE tournament_events (
  tournament bigint NOT NULL,
  sequence integer NOT NULL,
  entry bytea NOT NULL,
  PRIMARY KEY (tournament, sequence)
);

CREATE TABLE tournament_players (
  player bigint NOT NULL,
  tournament bigint NOT NULL,
  name text,
  PRIMARY KEY (player, tournament)
);
CREATE INDEX tournament_players_by_tournament ON tournament_players (tournament);
ALTER TABLE tournament_players ALTER name SET STATISTICS 0;

CREATE TABLE rosters (
  tournament bigint NOT NULL,
  line integer NOT NULL,
  name text NOT NULL,
  code text NOT NULL,
  PRIMARY KEY (tournament, line)
);
ALTER TABLE rosters ALTER name SET STATISTICS 0;

CREATE TABLE forfeits (
  first_game bigint PRIMARY KEY,
  games bigint NOT NULL,
  secret bigint NOT NULL,
  tournament bigint NOT NULL,
  sequence integer NOT NULL
);
CREATE INDEX forfeits_by_tournament ON forfeits (tournament);

-- Only a copy from SQLite fills it.
CREATE TABLE damaged_version_1_logs (
  kind text NOT NULL,
  number bigint NOT NULL,
  part bigint NOT NULL,
  bytes bytea NOT NULL
);

-- Gives `last_batch`, which must be one that this leader can have written. It takes no lock.
CREATE FUNCTION check_fence(our_epoch bigint, our_node bigint, least_batch bigint, most_batch bigint)
RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  seen lease;
BEGIN
  SELECT * INTO STRICT seen FROM lease WHERE id = 1;
  IF seen.epoch <> our_epoch OR seen.holder IS DISTINCT FROM our_node THEN
    RAISE 'the lease of epoch % is over', our_epoch USING ERRCODE = 'IR001';
  ELSIF seen.last_batch NOT BETWEEN least_batch AND most_batch THEN
    RAISE 'the database is at batch %, and should be at %', seen.last_batch, least_batch USING ERRCODE = 'IR001';
  END IF;
  RETURN seen.last_batch;
END $$;

-- Ends every write. It comes last, so that the lease's row is locked for no more than the commit.
CREATE FUNCTION pass_fence(our_epoch bigint, our_node bigint, from_batch bigint, to_batch bigint)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  UPDATE lease SET last_batch = to_batch
    WHERE id = 1 AND epoch = our_epoch AND holder = our_node AND last_batch = from_batch;
  IF NOT FOUND THEN
    PERFORM check_fence(our_epoch, our_node, from_batch, to_batch);
    RAISE serialization_failure USING MESSAGE = 'an earlier try has landed meanwhile';
  END IF;
END $$;

-- Every field that a change of any kind may have. changes.cpp makes them.
CREATE TYPE batch_change AS (
  kind text, player bigint, tournament bigint, secret bigint, name text, code text, bytes bytea, unix_ms bigint,
  sequence integer, line integer, first_game bigint, games bigint, range text,
  bot boolean, takes_challenges boolean, name_locked boolean, banned boolean, erased boolean,
  row_count integer, col_count integer, k integer, rule integer, gravity boolean, opening_rule integer,
  rating float8, deviation float8, volatility float8
);

CREATE FUNCTION apply_tournament_change(c batch_change) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF c.kind = 'tournament' THEN
    INSERT INTO tournaments VALUES (c.tournament, c.secret, c.name) ON CONFLICT DO NOTHING;
    UPDATE counters SET last_tournament = greatest(last_tournament, c.tournament) WHERE id = 1;
    RETURN;
  END IF;
  -- It may have been deleted as too old while it was still in memory.
  IF NOT EXISTS (SELECT FROM tournaments WHERE number = c.tournament) THEN
    RETURN;
  END IF;
  CASE c.kind
  WHEN 'entry' THEN
    INSERT INTO tournament_events VALUES (c.tournament, c.sequence, c.bytes)
      ON CONFLICT (tournament, sequence) DO UPDATE SET entry = c.bytes;
  WHEN 'title' THEN
    UPDATE tournaments SET name = c.name WHERE number = c.tournament;
  WHEN 'end' THEN
    UPDATE tournaments SET finished_at = c.unix_ms WHERE number = c.tournament;
  WHEN 'member' THEN
    INSERT INTO tournament_players VALUES (c.player, c.tournament) ON CONFLICT DO NOTHING;
  WHEN 'entrant name' THEN
    INSERT INTO tournament_players VALUES (c.player, c.tournament, c.name)
      ON CONFLICT (player, tournament) DO UPDATE SET name = c.name;
  WHEN 'roster line' THEN
    INSERT INTO rosters VALUES (c.tournament, c.line, c.name, c.code)
      ON CONFLICT (tournament, line) DO UPDATE SET name = c.name, code = c.code;
  WHEN 'roster code' THEN
    UPDATE rosters SET code = c.code WHERE tournament = c.tournament AND line = c.line;
  WHEN 'roster names' THEN
    UPDATE rosters SET name = c.name WHERE tournament = c.tournament;
  WHEN 'forfeits' THEN
    INSERT INTO forfeits VALUES (c.first_game, c.games, c.secret, c.tournament, c.sequence) ON CONFLICT DO NOTHING;
    UPDATE counters SET last_game = greatest(last_game, c.first_game + c.games - 1) WHERE id = 1;
  END CASE;
END $$;

CREATE FUNCTION number_of_variant(c batch_change) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  given bigint;
BEGIN
  SELECT number INTO given FROM variants WHERE (row_count, col_count, k, rule, gravity, opening_rule)
    = (c.row_count, c.col_count, c.k, c.rule, c.gravity, c.opening_rule);
  IF NOT FOUND THEN
    SELECT coalesce(max(number), 0) + 1 INTO given FROM variants;
    INSERT INTO variants VALUES (given, c.row_count, c.col_count, c.k, c.rule, c.gravity, c.opening_rule);
  END IF;
  RETURN given;
END $$;

-- Adds the game events to the journal, and makes the other changes in their order. Either may be NULL.
CREATE FUNCTION apply_changes(game_events bytea, changes jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  c batch_change;
BEGIN
  IF game_events IS NOT NULL THEN
    INSERT INTO journal
      SELECT coalesce((SELECT max(place) FROM journal WHERE place > compacted), compacted) + 1, game_events
      FROM counters WHERE id = 1;
  END IF;
  IF changes IS NULL THEN
    RETURN;
  END IF;
  FOR c IN SELECT * FROM jsonb_populate_recordset(NULL::batch_change, changes) LOOP
    CASE c.kind
    WHEN 'variant' THEN
      PERFORM number_of_variant(c);
    WHEN 'player' THEN
      INSERT INTO players AS p
        VALUES (c.player, c.secret, c.bytes, c.name, c.bot, c.takes_challenges, c.name_locked, c.banned, c.erased)
        ON CONFLICT (number) DO UPDATE SET (name, takes_challenges, name_locked, banned, erased)
          = (c.name, c.takes_challenges, c.name_locked, c.banned, c.erased)
        WHERE (p.name, p.takes_challenges, p.name_locked, p.banned, p.erased)
          <> (c.name, c.takes_challenges, c.name_locked, c.banned, c.erased);
      IF c.erased THEN
        UPDATE players SET token_sha256 = NULL WHERE number = c.player;
        DELETE FROM ratings WHERE player = c.player;
      END IF;
    WHEN 'rating' THEN
      INSERT INTO ratings
        VALUES (c.player, number_of_variant(c), c.bot, c.rating, c.deviation, c.volatility, c.games, c.unix_ms)
        ON CONFLICT (player, variant) DO UPDATE SET (bot, rating, deviation, volatility, games, rated_at)
          = (c.bot, c.rating, c.deviation, c.volatility, c.games, c.unix_ms);
    WHEN 'rankings' THEN
      UPDATE counters SET ranking_changes = ranking_changes + 1 WHERE id = 1;
    WHEN 'rename' THEN
      UPDATE tournament_players AS entry SET name = c.name WHERE player = c.player AND name IS NOT NULL
        AND (c.erased OR NOT EXISTS (SELECT FROM rosters WHERE tournament = entry.tournament));
    WHEN 'ban' THEN
      INSERT INTO banned_addresses VALUES (c.range) ON CONFLICT DO NOTHING;
    WHEN 'unban' THEN
      DELETE FROM banned_addresses WHERE range = c.range;
    ELSE
      PERFORM apply_tournament_change(c);
    END CASE;
  END LOOP;
END $$;

-- A whole commit. If an earlier try has landed it still writes the lease's row, since that try may have been
-- cut off before a synchronous standby had it.
CREATE FUNCTION write_batch(our_epoch bigint, our_node bigint, least_batch bigint, batch bigint,
                            game_events bytea, changes jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  seen bigint := check_fence(our_epoch, our_node, least_batch, batch);
BEGIN
  IF seen < batch THEN
    PERFORM apply_changes(game_events, changes);
  END IF;
  PERFORM pass_fence(our_epoch, our_node, seen, batch);
END $$;
)sql";

constexpr std::array every_script{version_1};

}  // namespace

Scripts migrations() { return every_script; }

}  // namespace inarow::postgres
