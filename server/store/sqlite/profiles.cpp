#include "server/store/sqlite/profiles.hpp"

#include "server/play/players/player_card.hpp"
#include "server/store/records/from_records.hpp"
#include "server/store/sqlite/leaderboard.hpp"
#include "server/store/sqlite/players.hpp"
#include "server/store/sqlite/variants.hpp"

namespace inarow::sqlite {

Profile find_profile(CurrentGames& games, Rankings& rankings, PlayerId id, std::int64_t unix_ms) {
  Connection& connection = games.connection();
  if (!player_exists(connection, id)) return {};
  games.catch_up();
  const StoredPlayer player = read_player(connection, id.number);
  if (player.erased) return {};
  Profile profile{.found = true,
                  .player = card_of(player),
                  .takes_challenges = player.takes_challenges,
                  .banned = player.banned,
                  .results = games.latest_games(id.number).results};

  Rows rows =
      connection.query("SELECT variant FROM ratings WHERE player = ? ORDER BY games DESC, variant LIMIT ?",
                       id.number, Profile::max_ratings);
  while (rows.next()) {
    const std::int64_t variant = rows.integer(0);
    const auto leader = find_leader(connection, rankings, variant, id.number, std::nullopt, unix_ms);
    profile.ratings.push_back({stored::from_record(read_variant(connection, variant)),
                               rating_at(connection, id.number, variant, unix_ms).value(),
                               leader ? std::optional(leader->rank) : std::nullopt});
  }
  return profile;
}

}  // namespace inarow::sqlite
