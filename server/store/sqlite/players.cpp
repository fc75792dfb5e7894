#include "server/store/sqlite/players.hpp"

#include "server/store/records/from_records.hpp"
#include "server/store/records/to_records.hpp"
#include "server/store/sqlite/variants.hpp"

namespace inarow::sqlite {

void write_player(Connection& connection, const PlayerChange& change) {
  const StoredPlayer& player = change.player;
  const std::string hash = change.token ? stored::token_hash(*change.token) : "";
  connection.run(
      "INSERT INTO players (number, secret, token_sha256, name, bot, takes_challenges, name_locked, banned, "
      "erased)"
      " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (number) DO UPDATE"
      " SET name = ?4, takes_challenges = ?6, name_locked = ?7, banned = ?8, erased = ?9"
      " WHERE (name, takes_challenges, name_locked, banned, erased) != (?4, ?6, ?7, ?8, ?9)",
      player.id.number, player.id.secret, change.token ? std::optional(Blob{hash}) : std::nullopt,
      player.name, player.bot, player.takes_challenges, player.name_locked, player.banned, player.erased);
  if (player.erased) {
    connection.run("UPDATE players SET token_sha256 = NULL WHERE number = ?", player.id.number);
    connection.run("DELETE FROM ratings WHERE player = ?", player.id.number);
  }
  if (change.changes_rankings) connection.run("UPDATE counters SET ranking_changes = ranking_changes + 1");
  for (const auto& [variant, rating, unix_ms] : player.ratings) {
    connection.run(
        "REPLACE INTO ratings (player, variant, bot, rating, deviation, volatility, games, rated_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        player.id.number, find_or_add_variant(connection, stored::to_record(variant)), player.bot,
        rating.value, rating.deviation, rating.volatility, rating.games, unix_ms);
  }
}

std::optional<PlayerNumber> find_player(Connection& connection, std::string_view token) {
  Rows rows =
      connection.query("SELECT number FROM players WHERE token_sha256 = ?", Blob{stored::token_hash(token)});
  if (!rows.next()) return std::nullopt;
  return rows.integer<PlayerNumber>(0);
}

std::optional<StoredPlayer> read_player(Connection& connection, PlayerNumber number) {
  Rows rows = connection.query(
      "SELECT secret, name, bot, takes_challenges, name_locked, banned, erased FROM players WHERE number = ?",
      number);
  if (!rows.next()) return std::nullopt;
  return StoredPlayer{
      {number, rows.integer(0)}, std::string(rows.bytes(1)), rows.integer<bool>(2), {},
      rows.integer<bool>(3),     rows.integer<bool>(4),      rows.integer<bool>(5), rows.integer<bool>(6)};
}

std::unordered_set<PlayerNumber> banned_players(Connection& connection) {
  std::unordered_set<PlayerNumber> players;
  for (Rows rows = connection.query("SELECT number FROM players INDEXED BY players_banned WHERE banned");
       rows.next();) {
    players.insert(rows.integer<PlayerNumber>(0));
  }
  return players;
}

Rating rating_in(Rows& rows) { return {rows.real(0), rows.real(1), rows.real(2), rows.integer<int>(3)}; }

std::vector<VariantRating> read_ratings(Connection& connection, PlayerNumber player) {
  std::vector<VariantRating> ratings;
  Rows rows = connection.query(
      "SELECT rating, deviation, volatility, games, variant, rated_at FROM ratings WHERE player = ?", player);
  while (rows.next()) {
    const Rules variant = stored::from_record(read_variant(connection, rows.integer(4)));
    ratings.push_back({variant, rating_in(rows), rows.integer(5)});
  }
  return ratings;
}

}  // namespace inarow::sqlite
