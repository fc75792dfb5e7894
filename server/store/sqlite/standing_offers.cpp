#include "server/store/sqlite/standing_offers.hpp"

namespace inarow::sqlite {

std::set<GameNumber> games_with_offers_of(CurrentGames& games, PlayerNumber player) {
  // Nothing limits how many a player is made: a popular bot may never answer one.
  constexpr int max_rematch_offers = 20;
  std::set<GameNumber> numbers;
  Rows rows = games.connection().query(
      "SELECT number FROM games INDEXED BY games_offered_by WHERE offered_by = ?1 UNION ALL "
      "SELECT number FROM games INDEXED BY games_offered_to WHERE offered_to = ?1 AND status = 0 UNION ALL "
      "SELECT * FROM (SELECT number FROM games INDEXED BY games_offered_to"
      " WHERE offered_to = ?1 AND status = 2 ORDER BY number DESC LIMIT ?2)",
      player, max_rematch_offers);
  while (rows.next()) numbers.insert(rows.integer<GameNumber>(0));
  for (const auto& [number, game] : games.changed()) {
    if (game.row.offered_by == player || game.row.offered_to == player) {
      numbers.insert(number);
    } else {
      numbers.erase(number);
    }
  }
  return numbers;
}

}  // namespace inarow::sqlite
