#include "server/store/postgres/places.hpp"

#include <algorithm>

namespace inarow::postgres {
namespace {

void add_places(std::vector<Place>& places, const Table& rows) {
  for (const Row row : rows)
    places.push_back({row.integer<bool>(0), row.real(1), row.integer<PlayerNumber>(2)});
}

}  // namespace

std::vector<Place> read_places(Connection& connection, std::int64_t variant, bool bots, std::int64_t today) {
  std::vector<Place> places;
  add_places(
      places,
      connection.query(
          "SELECT (established_until >= $3) IS NOT TRUE, rating, player FROM ratings"
          " WHERE variant = $1 AND bot = $2 AND player NOT IN (SELECT number FROM players WHERE banned)"
          " ORDER BY rating DESC, player",
          variant, bots, today));
  std::ranges::stable_partition(places, [](const Place& place) { return !place.provisional; });
  return places;
}

std::vector<Place> read_top_places(Connection& connection, std::int64_t variant, std::optional<bool> bots,
                                   int limit, std::int64_t today) {
  const std::vector<int> kinds = bots ? std::vector{*bots ? 1 : 0} : std::vector{0, 1};
  std::vector<Place> places;
  // The index has a sorted run for each day on which ratings lapse, and the top of each is enough.
  add_places(
      places,
      connection.query(
          "WITH RECURSIVE days (kind, day) AS (SELECT unnest($2::boolean[]), $3::bigint - 1"
          " UNION ALL SELECT kind, (SELECT established_until FROM ratings WHERE variant = $1 AND bot = kind"
          " AND established_until > day ORDER BY established_until LIMIT 1) FROM days WHERE day IS NOT NULL)"
          " SELECT false, rating, player FROM days, LATERAL (SELECT rating, player FROM ratings"
          " WHERE variant = $1 AND bot = kind AND established_until = day"
          " AND player NOT IN (SELECT number FROM players WHERE banned) ORDER BY rating DESC, player LIMIT "
          "$4) AS best"
          " WHERE day >= $3 ORDER BY rating DESC, player LIMIT $4",
          variant, kinds, today, limit));
  if (std::ssize(places) == limit) return places;
  // There is room left, so there are few of the established to step over.
  add_places(places,
             connection.query("SELECT true, rating, player FROM unnest($2::boolean[]) AS kind, LATERAL "
                              "(SELECT rating, player FROM ratings"
                              " WHERE variant = $1 AND bot = kind AND (established_until >= $3) IS NOT TRUE"
                              " AND player NOT IN (SELECT number FROM players WHERE banned) ORDER BY rating "
                              "DESC, player LIMIT $4) AS best"
                              " ORDER BY rating DESC, player LIMIT $4",
                              variant, kinds, today, limit - std::ssize(places)));
  return places;
}

}  // namespace inarow::postgres
