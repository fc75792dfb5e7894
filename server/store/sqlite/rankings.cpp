#include "server/store/sqlite/rankings.hpp"

#include <algorithm>
#include <cstdlib>
#include <unordered_set>
#include <utility>

#include "server/store/sqlite/players.hpp"

namespace inarow::sqlite {
namespace {

constexpr std::size_t largest_read_afresh = 1000;
constexpr std::int64_t kept_for_ms = 60'000;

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

}  // namespace

Ranking::Ranking(Connection& connection, std::int64_t variant, std::int64_t unix_ms)
    : people_(read_places(connection, variant, false, unix_ms / ms_a_day)),
      bots_(read_places(connection, variant, true, unix_ms / ms_a_day)) {}

std::int64_t Ranking::rank_of(const Place& place, std::optional<bool> bots) const {
  std::int64_t ahead = 0;
  for (const auto* places : lists(bots)) {
    ahead += std::lower_bound(places->begin(), places->end(), place) - places->begin();
  }
  return ahead + 1;
}

std::vector<Place> Ranking::after(const Place& place, std::optional<bool> bots, std::size_t limit) const {
  std::vector<Place> page;
  for (const auto* places : lists(bots)) {
    const auto first = std::upper_bound(places->begin(), places->end(), place);
    std::copy_n(first, std::min<std::size_t>(limit, places->end() - first), std::back_inserter(page));
  }
  std::sort(page.begin(), page.end());
  page.resize(std::min(page.size(), limit));
  return page;
}

std::vector<const std::vector<Place>*> Ranking::lists(std::optional<bool> bots) const {
  if (!bots) return {&people_, &bots_};
  return {*bots ? &bots_ : &people_};
}

std::shared_ptr<const Ranking> Rankings::of(Connection& connection, std::int64_t variant,
                                            std::int64_t unix_ms) {
  const auto changes = connection.integer("SELECT ranking_changes FROM counters");
  if (std::exchange(ranking_changes_, changes) != changes) kept_.clear();
  // The date may also have been set back.
  std::erase_if(kept_, [&](const auto& entry) {
    return std::abs(unix_ms - entry.second.read_at_unix_ms) >= kept_for_ms;
  });
  if (const auto found = kept_.find(variant); found != kept_.end()) return found->second.ranking;
  auto ranking = std::make_shared<const Ranking>(connection, variant, unix_ms);
  if (ranking->size() > largest_read_afresh) kept_[variant] = {unix_ms, ranking};
  return ranking;
}

}  // namespace inarow::sqlite
