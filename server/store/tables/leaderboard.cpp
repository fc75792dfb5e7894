#include "server/store/tables/leaderboard.hpp"

#include <algorithm>

#include "server/play/players/glicko.hpp"
#include "server/play/players/player_card.hpp"
#include "server/store/records/to_records.hpp"

namespace inarow::tables {

std::optional<Rating> rating_at(Reader& reader, PlayerNumber player, std::int64_t variant,
                                std::int64_t unix_ms) {
  const auto found = reader.rating(player, variant);
  if (!found) return std::nullopt;
  return after_absence(found->first, unix_ms / ms_a_day * ms_a_day - found->second);
}

LeaderPage find_leaders(Reader& reader, ReadFailures& failures, Rankings& rankings,
                        const LeaderboardQuery& query, std::int64_t unix_ms) {
  const auto variant = reader.variant_number(stored::to_record(query.rules));
  if (!variant || query.limit < 1) return {};

  // One more than the page holds tells whether there is a next.
  std::vector<Place> places;
  std::int64_t rank = 1;
  if (query.after) {
    const auto ranking = rankings.of(reader, *variant, unix_ms);
    places = ranking->after(*query.after, query.bots, query.limit + 1);
    if (!places.empty()) rank = ranking->rank_of(places.front(), query.bots);
  } else {
    places = reader.top_places(*variant, query.bots, query.limit + 1, unix_ms / ms_a_day);
  }

  LeaderPage page;
  if (std::ssize(places) > query.limit) {
    places.pop_back();
    page.next = places.back();
  }
  for (const Place& place : places) reader.expect_player(place.player);
  for (const Place& place : places) {
    failures.unless_damaged("player", value_of(place.player), [&] {
      const auto rating = rating_at(reader, place.player, *variant, unix_ms);
      if (!rating) throw stored::Damaged("a stored rating is missing");
      page.leaders.push_back({card_of(reader.player(place.player)), *rating, rank});
    });
    ++rank;
  }

  if (!query.player || !reader.has_player(*query.player)) return page;
  const auto listed =
      std::ranges::find(page.leaders, *query.player, [](const Leader& each) { return each.player.id; });
  page.player = listed != page.leaders.end()
                    ? *listed
                    : find_leader(reader, rankings, *variant, query.player->number, query.bots, unix_ms);
  return page;
}

std::optional<Leader> find_leader(Reader& reader, Rankings& rankings, std::int64_t variant,
                                  PlayerNumber player, std::optional<bool> bots, std::int64_t unix_ms) {
  const auto rating = rating_at(reader, player, variant, unix_ms);
  if (!rating) return std::nullopt;
  const StoredPlayer stored = reader.player(player);
  if (stored.banned || (bots && bots != stored.bot)) return std::nullopt;
  const Place place{rating->provisional(), rating->value, player};
  return Leader{card_of(stored), *rating, rankings.of(reader, variant, unix_ms)->rank_of(place, bots)};
}

}  // namespace inarow::tables
