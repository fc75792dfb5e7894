#include "server/store/tables/rankings.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace inarow::tables {
namespace {

constexpr std::size_t largest_read_afresh = 1000;
constexpr std::int64_t kept_for_ms = 60'000;

}  // namespace

Ranking::Ranking(Reader& reader, std::int64_t variant, std::int64_t unix_ms)
    : people_(reader.places(variant, false, unix_ms / ms_a_day)),
      bots_(reader.places(variant, true, unix_ms / ms_a_day)) {}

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

std::shared_ptr<const Ranking> Rankings::of(Reader& reader, std::int64_t variant, std::int64_t unix_ms) {
  const auto changes = reader.ranking_changes();
  if (std::exchange(ranking_changes_, changes) != changes) kept_.clear();
  // The date may also have been set back.
  std::erase_if(kept_, [&](const auto& entry) {
    return std::abs(unix_ms - entry.second.read_at_unix_ms) >= kept_for_ms;
  });
  if (const auto found = kept_.find(variant); found != kept_.end()) return found->second.ranking;
  auto ranking = std::make_shared<const Ranking>(reader, variant, unix_ms);
  if (ranking->size() > largest_read_afresh) kept_[variant] = {unix_ms, ranking};
  return ranking;
}

}  // namespace inarow::tables
