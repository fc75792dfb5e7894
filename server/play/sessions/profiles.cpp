#include "server/play/sessions/profiles.hpp"

#include <set>

namespace inarow {

Refused Profiles::rename(const PlayerRef& player, const std::string& name) {
  const bool is_new = player->name != name;
  players_.rename(player, name);
  commits_.send(player->connections, commits_.encode(message::Renamed{card_of(*player)}));
  attendance_.player_changed(*player);
  if (is_new) {
    commits_.send(onlookers_of(*player), commits_.encode(message::PlayerRenamed{card_of(*player)}));
    lobby_.changed();
  }
  return std::nullopt;
}

Refused Profiles::set_preferences(const PlayerRef& player, const request::Preferences& preferences) {
  players_.set_takes_challenges(player, preferences.challenges);
  commits_.send(player->connections, commits_.encode(message::Preferences{preferences.challenges}));
  if (!preferences.challenges) standing_offers_.decline_challenges_to(*player);
  return std::nullopt;
}

std::vector<ConnectionId> Profiles::onlookers_of(const Player& player) const {
  std::set<ConnectionId> onlookers;
  const auto add = [&](const PlayerRef& other) {
    if (other) onlookers.insert(other->connections.begin(), other->connections.end());
  };
  for (const auto* games : {&player.games, &player.offers}) {
    for (const GameNumber game : *games) {
      const LiveRoom& room = rooms_.at(game);
      // Its players have the names of their entries.
      if (room.state.origin().tournament) continue;
      for (const PlayerRef& party : {room.players.x, room.players.o, room.invited}) add(party);
      for (const Subscriber& watcher : subscriptions_.subscribers_of(game))
        onlookers.insert(watcher.connection);
    }
  }
  add(players_.find(player.last_opponent));
  for (const ConnectionId own : player.connections) onlookers.erase(own);
  return {onlookers.begin(), onlookers.end()};
}

}  // namespace inarow
