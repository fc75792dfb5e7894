#include "server/play/sessions/profiles.hpp"

#include <algorithm>
#include <set>

namespace inarow {

Refused Profiles::rename(const PlayerRef& player, const std::string& name) {
  if (player->name_locked) {
    return Refusal{ErrorCode::name_locked, "This server's owner chose your name. Ask them to unlock it."};
  }
  set_name(player, name);
  return std::nullopt;
}

void Profiles::rename_and_lock(const PlayerRef& player, const std::string& name) {
  players_.set_name_locked(player, true);
  set_name(player, name);
  name_changes_.make({player->number(), name});
}

void Profiles::unlock_name(const PlayerRef& player) {
  players_.set_name_locked(player, false);
  tell_own_name(*player);
}

void Profiles::erase(const PlayerRef& player, std::span<const ConnectionId> onlookers) {
  std::string erased_name = player->name;
  players_.erase(player);
  name_changes_.make({player->number(), player->name, std::move(erased_name)});
  attendance_.player_changed(*player);
  commits_.send(onlookers, commits_.encode(message::PlayerRenamed{card_of(*player)}));
}

void Profiles::tell_own_name(const Player& player) {
  commits_.send(player.connections,
                commits_.encode(message::Renamed{card_of(player), message::if_true(player.name_locked)}));
}

void Profiles::set_name(const PlayerRef& player, const std::string& name) {
  const bool is_new = player->name != name;
  players_.rename(player, name);
  tell_own_name(*player);
  attendance_.player_changed(*player);
  if (is_new) {
    commits_.send(onlookers_of(*player, player->name_locked ? Search::thorough : Search::quick),
                  commits_.encode(message::PlayerRenamed{card_of(*player)}));
    lobby_.changed();
  }
}

Refused Profiles::set_preferences(const PlayerRef& player, const request::Preferences& preferences) {
  players_.set_takes_challenges(player, preferences.challenges);
  commits_.send(player->connections, commits_.encode(message::Preferences{preferences.challenges}));
  if (!preferences.challenges) standing_offers_.decline_challenges_to(*player);
  return std::nullopt;
}

std::vector<ConnectionId> Profiles::onlookers_of(const Player& player, Search search) const {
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
  // The player may have gone on to another game, or left memory, while an opponent still looks at theirs.
  if (search == Search::thorough) std::ranges::for_each(players_.who_last_played(player.number()), add);
  for (const ConnectionId own : player.connections) onlookers.erase(own);
  return {onlookers.begin(), onlookers.end()};
}

}  // namespace inarow
