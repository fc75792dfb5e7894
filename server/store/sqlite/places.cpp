#include "server/store/sqlite/places.hpp"

#include <algorithm>
#include <set>

#include "server/store/sqlite/players.hpp"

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

}  // namespace

std::vector<Place> read_top_places(Connection& connection, std::int64_t variant, std::optional<bool> bots,
                                   int limit, std::int64_t today) {
  const std::vector<bool> kinds = bots ? std::vector{*bots} : std::vector{false, true};
  TopPlaces top(connection, variant, today, limit);
  for (const bool kind : kinds) top.add_established(kind);
  for (const bool kind : kinds) top.add_provisional(kind);
  return {top.best().begin(), top.best().end()};
}

// From the two indexes alone, since looking up each row would take several times as long.
std::vector<Place> read_places(Connection& connection, std::int64_t variant, bool bots, std::int64_t today) {
  std::unordered_set<PlayerNumber> established;
  for (Rows rows = connection.query("SELECT player FROM ratings INDEXED BY ratings_established"
                                    " WHERE variant = ? AND bot = ? AND established_until >= ?",
                                    variant, bots, today);
       rows.next();) {
    established.insert(rows.integer<PlayerNumber>(0));
  }
  const auto banned = banned_players(connection);
  std::vector<Place> places;
  for (Rows rows = connection.query("SELECT rating, player FROM ratings INDEXED BY ratings_best_first"
                                    " WHERE variant = ? AND bot = ? ORDER BY rating DESC, player",
                                    variant, bots);
       rows.next();) {
    const auto player = rows.integer<PlayerNumber>(1);
    if (!banned.contains(player)) places.push_back({!established.contains(player), rows.real(0), player});
  }
  std::stable_partition(places.begin(), places.end(), [](const Place& place) { return !place.provisional; });
  return places;
}

}  // namespace inarow::sqlite
