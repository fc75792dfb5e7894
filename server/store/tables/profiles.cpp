#include "server/store/tables/profiles.hpp"

#include "server/play/players/player_card.hpp"
#include "server/store/records/from_records.hpp"
#include "server/store/tables/leaderboard.hpp"

namespace inarow::tables {

Profile find_profile(CurrentGames& games, Rankings& rankings, PlayerId id, std::int64_t unix_ms) {
  Reader& reader = games.reader();
  if (!reader.has_player(id)) return {};
  games.catch_up();
  const StoredPlayer player = reader.player(id.number);
  if (player.erased) return {};
  Profile profile{.found = true,
                  .player = card_of(player),
                  .takes_challenges = player.takes_challenges,
                  .banned = player.banned,
                  .results = games.results_of(id.number)};

  for (const std::int64_t variant : reader.most_played_variants(id.number)) {
    const auto leader = find_leader(reader, rankings, variant, id.number, std::nullopt, unix_ms);
    profile.ratings.push_back({stored::from_record(reader.variant(variant)),
                               rating_at(reader, id.number, variant, unix_ms).value(),
                               leader ? std::optional(leader->rank) : std::nullopt});
  }
  return profile;
}

}  // namespace inarow::tables
