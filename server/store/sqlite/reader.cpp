#include "server/store/sqlite/reader.hpp"

#include <limits>

#include "server/play/players/player_card.hpp"
#include "server/store/sqlite/counters.hpp"
#include "server/store/sqlite/game_rows.hpp"
#include "server/store/sqlite/places.hpp"
#include "server/store/sqlite/players.hpp"
#include "server/store/sqlite/variants.hpp"

namespace inarow::sqlite {
namespace {

template <class Number>
std::vector<Number> numbers_in(Rows rows) {
  std::vector<Number> numbers;
  while (rows.next()) numbers.push_back(rows.integer<Number>(0));
  return numbers;
}

void visit_games(Rows rows, const tables::Visit<GameNumber>& visit) {
  while (rows.next()) {
    if (!visit(rows.integer<GameNumber>(0))) return;
  }
}

std::optional<std::string> bytes_in(Rows rows) {
  return rows.next() ? std::optional(std::string(rows.bytes(0))) : std::nullopt;
}

tables::TournamentRow tournament_in(Rows& rows) {
  return {{rows.integer<TournamentNumber>(0), rows.integer(1)},
          std::string(rows.bytes(2)),
          rows.integer_or_null(3)};
}

}  // namespace

tables::Counters Reader::counters() { return read_counters(connection_); }

std::vector<std::string> Reader::banned_addresses() {
  std::vector<std::string> ranges;
  for (Rows rows = connection_.query("SELECT range FROM banned_addresses"); rows.next();)
    ranges.emplace_back(rows.bytes(0));
  return ranges;
}

std::optional<std::int64_t> Reader::variant_number(const stored::Variant& variant) {
  return find_variant(connection_, variant);
}

stored::Variant Reader::variant(std::int64_t number) { return read_variant(connection_, number); }

std::optional<tables::GameRow> Reader::game_row(GameNumber game) { return read_game_row(connection_, game); }

std::string Reader::log_bytes(const tables::GameRow& row) { return read_log_bytes(connection_, row); }

std::vector<GameNumber> Reader::unfinished_games_of(PlayerNumber player) {
  return numbers_in<GameNumber>(connection_.query(
      "SELECT number FROM games INDEXED BY games_unfinished_as_x WHERE status < 2 AND x = ?1 UNION ALL "
      "SELECT number FROM games INDEXED BY games_unfinished_as_o WHERE status < 2 AND o = ?1",
      player));
}

std::vector<GameNumber> Reader::games_with_offers_of(PlayerNumber player) {
  return numbers_in<GameNumber>(connection_.query(
      "SELECT number FROM games INDEXED BY games_offered_by WHERE offered_by = ?1 UNION ALL "
      "SELECT number FROM games INDEXED BY games_offered_to WHERE offered_to = ?1 AND status = 0 UNION ALL "
      "SELECT * FROM (SELECT number FROM games INDEXED BY games_offered_to"
      " WHERE offered_to = ?1 AND status = 2 ORDER BY number DESC LIMIT ?2)",
      player, max_rematch_offers));
}

std::vector<GameNumber> Reader::supervised_games() {
  return numbers_in<GameNumber>(connection_.query(
      "SELECT number FROM games INDEXED BY games_supervised WHERE status < 2 AND NOT expires"));
}

void Reader::visit_idle_games(std::int64_t before_unix_ms, const tables::Visit<GameNumber>& visit) {
  visit_games(
      connection_.query(
          "SELECT number FROM games INDEXED BY games_idle WHERE status < 2 AND expires AND active_at < ?",
          before_unix_ms),
      visit);
}

void Reader::visit_timed_games(GameNumber after, const tables::Visit<GameNumber>& visit) {
  visit_games(connection_.query("SELECT number FROM games INDEXED BY games_timed"
                                " WHERE status = 1 AND expires AND timed AND number > ? ORDER BY number",
                                after),
              visit);
}

std::optional<StoredPlayer> Reader::player_row(PlayerNumber player) {
  return read_player(connection_, player);
}

std::optional<PlayerNumber> Reader::player_with_token(const std::string& token) {
  return find_player(connection_, token);
}

PlayerNumber Reader::last_player() {
  // Games name their players for ever, so no player's row is deleted.
  return PlayerNumber{
      connection_.integer("SELECT max(number) FROM players WHERE number <= ?", last_ordinary_player)
          .value_or(0)};
}

void Reader::visit_names(bool only_banned, const tables::Visit<PlayerNumber, std::string_view>& visit) {
  Rows rows = connection_.query(
      only_banned
          ? "SELECT number, name FROM players INDEXED BY players_banned WHERE banned ORDER BY number DESC"
          : "SELECT number, name FROM players WHERE NOT erased ORDER BY number DESC");
  while (rows.next()) {
    if (!visit(rows.integer<PlayerNumber>(0), rows.bytes(1))) return;
  }
}

std::vector<VariantRating> Reader::ratings(PlayerNumber player) { return read_ratings(connection_, player); }

std::optional<std::pair<Rating, std::int64_t>> Reader::rating(PlayerNumber player, std::int64_t variant) {
  Rows rows = connection_.query(
      "SELECT rating, deviation, volatility, games, rated_at FROM ratings WHERE player = ? AND variant = ?",
      player, variant);
  if (!rows.next()) return std::nullopt;
  return std::pair(rating_in(rows), rows.integer(4));
}

std::vector<std::int64_t> Reader::most_played_variants(PlayerNumber player) {
  return numbers_in<std::int64_t>(
      connection_.query("SELECT variant FROM ratings WHERE player = ? ORDER BY games DESC, variant LIMIT ?",
                        player, Profile::max_ratings));
}

std::vector<Place> Reader::places(std::int64_t variant, bool bots, std::int64_t today) {
  return read_places(connection_, variant, bots, today);
}

std::vector<Place> Reader::top_places(std::int64_t variant, std::optional<bool> bots, int limit,
                                      std::int64_t today) {
  return read_top_places(connection_, variant, bots, limit, today);
}

std::int64_t Reader::ranking_changes() {
  return connection_.integer("SELECT ranking_changes FROM counters").value_or(0);
}

std::optional<tables::TournamentRow> Reader::tournament_row(TournamentNumber tournament) {
  Rows rows = connection_.query("SELECT number, secret, name, finished_at FROM tournaments WHERE number = ?",
                                tournament);
  return rows.next() ? std::optional(tournament_in(rows)) : std::nullopt;
}

std::vector<TournamentNumber> Reader::unfinished_tournaments() {
  return numbers_in<TournamentNumber>(
      connection_.query("SELECT number FROM tournaments WHERE finished_at IS NULL"));
}

std::vector<tables::TournamentRow> Reader::tournaments_of(const TournamentListQuery& query) {
  std::vector<tables::TournamentRow> page;
  Rows rows = connection_.query(
      "SELECT number, secret, tournaments.name, finished_at FROM tournament_players"
      " JOIN tournaments ON number = tournament WHERE player = ? AND tournament < ? ORDER BY tournament DESC",
      query.player, query.before.value_or(TournamentNumber{std::numeric_limits<std::int64_t>::max()}));
  while (std::ssize(page) <= tournaments_a_page && rows.next()) page.push_back(tournament_in(rows));
  return page;
}

std::optional<std::string> Reader::tournament_entry(TournamentNumber tournament, std::int64_t sequence) {
  return bytes_in(connection_.query(
      "SELECT entry FROM tournament_events WHERE tournament = ? AND sequence = ?", tournament, sequence));
}

void Reader::visit_tournament_entries(TournamentNumber tournament, std::int64_t from,
                                      const tables::Visit<std::int64_t, std::string_view>& visit) {
  Rows rows = connection_.query(
      "SELECT sequence, entry FROM tournament_events"
      " WHERE tournament = ? AND sequence >= ? ORDER BY sequence",
      tournament, from);
  while (rows.next()) {
    if (!visit(rows.integer(0), rows.bytes(1))) return;
  }
}

std::optional<std::string> Reader::entrant_name(TournamentNumber tournament, PlayerNumber player) {
  return bytes_in(connection_.query(
      "SELECT name FROM tournament_players WHERE player = ? AND tournament = ? AND name IS NOT NULL", player,
      tournament));
}

std::optional<event::RosterLine> Reader::roster_line(TournamentNumber tournament, int line) {
  Rows rows =
      connection_.query("SELECT name, code FROM rosters WHERE tournament = ? AND line = ?", tournament, line);
  if (!rows.next()) return std::nullopt;
  return event::RosterLine{std::string(rows.bytes(0)), std::string(rows.bytes(1))};
}

std::optional<tables::ForfeitRow> Reader::forfeits_from(GameNumber game) {
  Rows rows = connection_.query(
      "SELECT first_game, secret, games, tournament, sequence FROM forfeits"
      " WHERE first_game <= ? ORDER BY first_game DESC LIMIT 1",
      game);
  if (!rows.next()) return std::nullopt;
  return tables::ForfeitRow{{rows.integer<GameNumber>(0), rows.integer(1)},
                            rows.integer(2),
                            rows.integer<TournamentNumber>(3),
                            rows.integer(4)};
}

std::map<std::int64_t, std::int64_t> Reader::count_forfeits(TournamentNumber tournament) {
  std::map<std::int64_t, std::int64_t> counts;
  Rows rows = connection_.query("SELECT sequence, games FROM forfeits WHERE tournament = ?", tournament);
  while (rows.next()) counts[rows.integer(0)] = rows.integer(1);
  return counts;
}

}  // namespace inarow::sqlite
