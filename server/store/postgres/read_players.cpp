// `Reader`'s reads of players, their ratings, and variants.
#include <algorithm>
#include <limits>

#include "server/play/players/player_card.hpp"
#include "server/store/postgres/places.hpp"
#include "server/store/postgres/reader.hpp"
#include "server/store/records/from_records.hpp"
#include "server/store/records/to_records.hpp"

namespace inarow::postgres {
namespace {

stored::Variant variant_in(const Row& row) {
  return {row.integer<int>(0), row.integer<int>(1),  row.integer<int>(2),
          row.integer<int>(3), row.integer<bool>(4), row.integer<int>(5)};
}

}  // namespace

void set_variant(JsonRows& rows, const stored::Variant& variant) {
  rows.set("row_count", variant.rows).set("col_count", variant.cols).set("k", variant.k);
  rows.set("rule", variant.rule).set("gravity", variant.gravity).set("opening_rule", variant.opening_rule);
}

std::optional<std::int64_t> Reader::variant_number(const stored::Variant& variant) {
  return read_.variant_numbers.get(variant, [&](const auto& variants, auto& found) {
    JsonRows wanted;
    for (const stored::Variant& each : variants) {
      wanted.begin_row();
      set_variant(wanted, each);
    }
    const Table rows = connection_.query(
        "SELECT row_count, col_count, k, rule, gravity, opening_rule, (SELECT number FROM variants"
        " WHERE (row_count, col_count, k, rule, gravity, opening_rule)"
        " = (w.row_count, w.col_count, w.k, w.rule, w.gravity, w.opening_rule))"
        " FROM jsonb_populate_recordset(NULL::variants, $1) AS w",
        wanted);
    for (const Row row : rows) found[variant_in(row)] = row.integer_or_null(6);
  });
}

stored::Variant Reader::variant(std::int64_t number) {
  if (const auto found = read_.variants.find(number); found != read_.variants.end()) return found->second;
  const Table rows = connection_.query(
      "SELECT row_count, col_count, k, rule, gravity, opening_rule FROM variants WHERE number = $1", number);
  if (rows.size() == 0) throw stored::Damaged("a stored variant is missing");
  return variant_in(rows.first());
}

void Reader::expect_player(PlayerNumber player) {
  read_.players.expect(player);
  read_.ratings.expect(player);
}

std::optional<StoredPlayer> Reader::player_row(PlayerNumber player) {
  return read_.players.get(player, [&](const auto& players, auto& found) {
    const Table rows = connection_.query(
        "SELECT number, secret, name, bot, takes_challenges, name_locked, banned, erased FROM players"
        " WHERE number = ANY ($1)",
        players);
    for (const Row row : rows) {
      const PlayerId id{row.integer<PlayerNumber>(0), row.integer(1)};
      found[id.number] = StoredPlayer{id,
                                      row.string(2),
                                      row.integer<bool>(3),
                                      {},
                                      row.integer<bool>(4),
                                      row.integer<bool>(5),
                                      row.integer<bool>(6),
                                      row.integer<bool>(7)};
    }
  });
}

std::optional<PlayerNumber> Reader::player_with_token(const std::string& token) {
  return read_.tokens.get(token, [&](const auto& tokens, auto& found) {
    JsonRows wanted;
    for (int index = 0; const std::string& each : tokens) {
      wanted.begin_row();
      wanted.set("index", index++).set("hash", Bytes{stored::token_hash(each)});
    }
    const Table rows = connection_.query(
        "SELECT index, (SELECT number FROM players WHERE token_sha256 = hash)"
        " FROM jsonb_to_recordset($1) AS wanted (index integer, hash bytea)",
        wanted);
    for (const Row row : rows) found[tokens.at(row.integer(0))] = row.integer_or_null<PlayerNumber>(1);
  });
}

PlayerNumber Reader::last_player() {
  return connection_
      .query("SELECT coalesce(max(number), 0) FROM players WHERE number <= $1", last_ordinary_player)
      .first()
      .integer<PlayerNumber>(0);
}

// Names are compared in the program, since PostgreSQL folds them differently.
void Reader::visit_names(bool only_banned, const tables::Visit<PlayerNumber, std::string_view>& visit) {
  constexpr int names_a_query = 20'000;
  const char* const sql =
      only_banned
          ? "SELECT number, name FROM players WHERE banned AND number < $1 ORDER BY number DESC LIMIT $2"
          : "SELECT number, name FROM players WHERE NOT erased AND number < $1 ORDER BY number DESC LIMIT $2";
  for (PlayerNumber player{std::numeric_limits<std::int64_t>::max()};;) {
    const Table rows = connection_.query(sql, player, names_a_query);
    for (const Row row : rows) {
      player = row.integer<PlayerNumber>(0);
      if (!visit(player, row.bytes(1))) return;
    }
    if (rows.size() < names_a_query) return;
  }
}

const Reader::Ratings& Reader::ratings_of(PlayerNumber player) {
  return read_.ratings.get(player, [&](const auto& players, auto& found) {
    const Table rows = connection_.query(
        "SELECT row_count, col_count, k, rule, gravity, opening_rule, player, variant, rating, deviation,"
        " volatility, games, rated_at FROM ratings, LATERAL (SELECT * FROM variants WHERE number = variant "
        "LIMIT 1) AS v"
        " WHERE player = ANY ($1)",
        players);
    for (const Row row : rows) {
      read_.variants[row.integer(7)] = variant_in(row);
      found[row.integer<PlayerNumber>(6)][row.integer(7)] = {
          {row.real(8), row.real(9), row.real(10), row.integer<int>(11)}, row.integer(12)};
    }
  });
}

std::vector<VariantRating> Reader::ratings(PlayerNumber player) {
  std::vector<VariantRating> ratings;
  for (const auto& [number, dated] : ratings_of(player))
    ratings.push_back({stored::from_record(variant(number)), dated.first, dated.second});
  return ratings;
}

std::optional<std::pair<Rating, std::int64_t>> Reader::rating(PlayerNumber player, std::int64_t variant) {
  const Ratings& ratings = ratings_of(player);
  const auto found = ratings.find(variant);
  return found == ratings.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::int64_t> Reader::most_played_variants(PlayerNumber player) {
  const Ratings& ratings = ratings_of(player);
  std::vector<std::int64_t> variants;
  for (const auto& [number, dated] : ratings) variants.push_back(number);
  std::ranges::stable_sort(variants, std::greater(),
                           [&](std::int64_t number) { return ratings.at(number).first.games; });
  variants.resize(std::min<std::size_t>(variants.size(), Profile::max_ratings));
  return variants;
}

std::vector<Place> Reader::places(std::int64_t variant, bool bots, std::int64_t today) {
  return read_places(connection_, variant, bots, today);
}

std::vector<Place> Reader::top_places(std::int64_t variant, std::optional<bool> bots, int limit,
                                      std::int64_t today) {
  return read_top_places(connection_, variant, bots, limit, today);
}

std::int64_t Reader::ranking_changes() {
  if (!read_.ranking_changes)
    read_.ranking_changes =
        connection_.query("SELECT ranking_changes FROM counters WHERE id = 1").first().integer(0);
  return *read_.ranking_changes;
}

}  // namespace inarow::postgres
