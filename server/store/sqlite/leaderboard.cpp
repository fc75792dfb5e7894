#include "server/store/sqlite/leaderboard.hpp"

#include <set>

#include "server/play/players/glicko.hpp"
#include "server/play/players/player_card.hpp"
#include "server/store/records/damaged.hpp"
#include "server/store/records/to_records.hpp"
#include "server/store/sqlite/players.hpp"
#include "server/store/sqlite/variants.hpp"

namespace inarow::sqlite {
namespace {

// The best few places as they are now, found without reading the rest.
class TopPlaces {
 public:
  TopPlaces(Connection& connection, std::int64_t variant, std::int64_t today, int limit)
      : connection_(connection),
        variant_(variant),
        today_(today),
        limit_(limit),
        banned_(banned_players(connection)) {}

  [[nodiscard]] const std::set<Place>& best() const { return best_; }

  // The index has a sorted run for each day on which ratings lapse, and the top of each is enough.
  void add_established(bool bots) {
    for (std::optional<std::int64_t> day = today_; day;) day = add_established_from(bots, *day);
  }

  // Comes after all of the established. If there is room left, there are few of those to step over.
  void add_provisional(bool bots) {
    if (std::ssize(best_) == limit_ && !best_.rbegin()->provisional) return;
    Rows rows = connection_.query(
        "SELECT rating, player FROM ratings INDEXED BY ratings_best_first"
        " WHERE variant = ? AND bot = ? AND (established_until IS NULL OR established_until < ?)"
        " ORDER BY rating DESC, player",
        variant_, bots, today_);
    while (rows.next()) {
      if (!offer({true, rows.real(0), rows.integer<PlayerNumber>(1)})) return;
    }
  }

 private:
  // Reads until a rating is too low, and returns the day after that one's.
  std::optional<std::int64_t> add_established_from(bool bots, std::int64_t day) {
    Rows rows = connection_.query(
        "SELECT rating, player, established_until FROM ratings INDEXED BY ratings_established"
        " WHERE variant = ? AND bot = ? AND established_until >= ? ORDER BY established_until, rating DESC, "
        "player",
        variant_, bots, day);
    while (rows.next()) {
      if (!offer({false, rows.real(0), rows.integer<PlayerNumber>(1)}))
        return std::max(day, rows.integer(2)) + 1;
    }
    return std::nullopt;
  }

  // Returns whether a lower one may still be among the best.
  bool offer(const Place& place) {
    if (banned_.contains(place.player)) return true;
    best_.insert(place);
    if (std::ssize(best_) <= limit_) return true;
    return best_.extract(std::prev(best_.end())).value().player != place.player;
  }

  Connection& connection_;
  std::int64_t variant_;
  std::int64_t today_;
  int limit_;
  std::unordered_set<PlayerNumber> banned_;
  std::set<Place> best_;
};

std::vector<Place> top_places(Connection& connection, std::int64_t variant, std::optional<bool> bots,
                              int limit, std::int64_t unix_ms) {
  const std::vector<bool> kinds = bots ? std::vector{*bots} : std::vector{false, true};
  TopPlaces top(connection, variant, unix_ms / ms_a_day, limit);
  for (const bool kind : kinds) top.add_established(kind);
  for (const bool kind : kinds) top.add_provisional(kind);
  return {top.best().begin(), top.best().end()};
}

}  // namespace

std::optional<Rating> rating_at(Connection& connection, PlayerNumber player, std::int64_t variant,
                                std::int64_t unix_ms) {
  Rows rows = connection.query(
      "SELECT rating, deviation, volatility, games, rated_at FROM ratings WHERE player = ? AND variant = ?",
      player, variant);
  if (!rows.next()) return std::nullopt;
  return after_absence(rating_in(rows), unix_ms / ms_a_day * ms_a_day - rows.integer(4));
}

LeaderPage find_leaders(Connection& connection, ReadFailures& failures, Rankings& rankings,
                        const LeaderboardQuery& query, std::int64_t unix_ms) {
  const auto variant = find_variant(connection, stored::to_record(query.rules));
  if (!variant || query.limit < 1) return {};

  // One more than the page holds tells whether there is a next.
  std::vector<Place> places;
  std::int64_t rank = 1;
  if (query.after) {
    const auto ranking = rankings.of(connection, *variant, unix_ms);
    places = ranking->after(*query.after, query.bots, query.limit + 1);
    if (!places.empty()) rank = ranking->rank_of(places.front(), query.bots);
  } else {
    places = top_places(connection, *variant, query.bots, query.limit + 1, unix_ms);
  }

  LeaderPage page;
  if (std::ssize(places) > query.limit) {
    places.pop_back();
    page.next = places.back();
  }
  for (const Place& place : places) {
    failures.unless_damaged("player", value_of(place.player), [&] {
      const auto rating = rating_at(connection, place.player, *variant, unix_ms);
      if (!rating) throw stored::Damaged("a stored rating is missing");
      page.leaders.push_back({card_of(read_player(connection, place.player)), *rating, rank});
    });
    ++rank;
  }

  if (!query.player || !player_exists(connection, *query.player)) return page;
  const auto listed =
      std::ranges::find(page.leaders, *query.player, [](const Leader& each) { return each.player.id; });
  page.player = listed != page.leaders.end()
                    ? *listed
                    : find_leader(connection, rankings, *variant, query.player->number, query.bots, unix_ms);
  return page;
}

std::optional<Leader> find_leader(Connection& connection, Rankings& rankings, std::int64_t variant,
                                  PlayerNumber player, std::optional<bool> bots, std::int64_t unix_ms) {
  const auto rating = rating_at(connection, player, variant, unix_ms);
  if (!rating) return std::nullopt;
  const StoredPlayer stored = read_player(connection, player);
  if (stored.banned || (bots && bots != stored.bot)) return std::nullopt;
  const Place place{rating->provisional(), rating->value, player};
  return Leader{card_of(stored), *rating, rankings.of(connection, variant, unix_ms)->rank_of(place, bots)};
}

}  // namespace inarow::sqlite
