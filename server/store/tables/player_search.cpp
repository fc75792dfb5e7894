#include "server/store/tables/player_search.hpp"

#include "protocol/names.hpp"

namespace inarow::tables {

PlayerPage search_players(Reader& reader, const PlayerQuery& query) {
  if (const auto id = parse_id_as<PlayerId>(query.text); id && reader.has_player(*id)) {
    return {{reader.player(id->number)}};
  }
  const std::string wanted = folded(query.text);
  std::vector<PlayerNumber> exact;
  std::vector<PlayerNumber> others;
  reader.visit_names(query.only_banned, [&](PlayerNumber number, std::string_view name) {
    if (folded(name).find(wanted) == std::string::npos) return true;
    std::vector<PlayerNumber>& found = name == query.text ? exact : others;
    if (found.size() <= PlayerQuery::max_players) found.push_back(number);
    return true;
  });
  exact.insert(exact.end(), others.begin(), others.end());

  PlayerPage page{.more = exact.size() > PlayerQuery::max_players};
  if (page.more) exact.resize(PlayerQuery::max_players);
  for (const PlayerNumber number : exact) reader.expect_player(number);
  for (const PlayerNumber number : exact) page.players.push_back(reader.player(number));
  return page;
}

}  // namespace inarow::tables
