#include "server/store/sqlite/player_search.hpp"

#include "protocol/names.hpp"
#include "server/store/sqlite/players.hpp"

namespace inarow::sqlite {
namespace {

Rows candidates(Connection& connection, bool only_banned) {
  if (only_banned)
    return connection.query(
        "SELECT number, name FROM players INDEXED BY players_banned WHERE banned ORDER BY number DESC");
  return connection.query("SELECT number, name FROM players WHERE NOT erased ORDER BY number DESC");
}

}  // namespace

PlayerPage search_players(Connection& connection, const PlayerQuery& query) {
  if (const auto id = parse_id_as<PlayerId>(query.text); id && player_exists(connection, *id)) {
    return {{read_player(connection, id->number)}};
  }
  const std::string wanted = folded(query.text);
  std::vector<PlayerNumber> exact;
  std::vector<PlayerNumber> others;
  for (Rows rows = candidates(connection, query.only_banned); rows.next();) {
    if (folded(rows.bytes(1)).find(wanted) == std::string::npos) continue;
    std::vector<PlayerNumber>& found = rows.bytes(1) == query.text ? exact : others;
    if (found.size() <= PlayerQuery::max_players) found.push_back(rows.integer<PlayerNumber>(0));
  }
  exact.insert(exact.end(), others.begin(), others.end());

  PlayerPage page{.more = exact.size() > PlayerQuery::max_players};
  if (page.more) exact.resize(PlayerQuery::max_players);
  for (const PlayerNumber number : exact) page.players.push_back(read_player(connection, number));
  return page;
}

}  // namespace inarow::sqlite
