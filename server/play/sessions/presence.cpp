#include "server/play/sessions/presence.hpp"

namespace inarow {

void Presence::arrive(const Requester& requester, const std::string& token) {
  Player& player = *requester.player;
  // Before the connection is listed, since it must hear nothing ahead of `welcome`.
  if (!player.online()) {
    tell_rooms(player, true);
    lobby_.player_came();
  }
  player.connections.push_back(requester.connection);
  player.address = requester.address;
  player.token_hint = hint_of(token);
  if (!requester.predates_downtime) end_excuses(player);

  message::Welcome welcome{.player = card_of(player),
                           .token = token,
                           .challenges = player.takes_challenges,
                           .rematch_offers = standing_offers_.rematch_offers_of(player),
                           .name_locked = message::if_true(player.name_locked),
                           .needs_join_code = message::if_true(!policy_.join_code.empty())};
  for (const GameNumber game : player.games) welcome.games.push_back(rooms_.at(game).state.id());
  commits_.tell(requester.connection, welcome);
  for (const GameNumber game : player.games) broadcaster_.tell_state(rooms_.at(game), requester);
  standing_offers_.tell_challenges(requester);
  attendance_.greet(requester);
}

void Presence::leave(const Requester& requester) {
  Player& player = *requester.player;
  seeks_.connection_closed(requester);
  lobby_.connection_closed(requester.connection);
  end_subscriptions(requester.connection);
  std::erase(player.connections, requester.connection);
  if (player.online()) return;

  player.offline_since = now_.instant;
  player.login_has_failed = false;
  tell_rooms(player, false);
  // They may have been in memory for this player alone.
  for (const GameNumber game : player.offers) rooms_.touch(rooms_.at(game));
  lobby_.player_left();
  attendance_.player_changed(player);
}

void Presence::tell_rooms(const Player& player, bool online) {
  for (const GameNumber game : player.games) {
    LiveRoom& room = rooms_.at(game);
    broadcaster_.tell_presence(room, room.side_of(player).value(), online);
    rooms_.touch(room);
  }
}

void Presence::end_excuses(const Player& player) {
  for (const GameNumber game : player.games) {
    LiveRoom& room = rooms_.at(game);
    room.excused_until[room.side_of(player).value()].reset();
  }
}

// A room may be idle once its last watcher has gone.
void Presence::end_subscriptions(ConnectionId connection) {
  for (const Topic& topic : subscriptions_.unsubscribe_all(connection)) {
    const auto* game = std::get_if<GameNumber>(&topic);
    if (LiveRoom* room = game != nullptr ? rooms_.find(*game) : nullptr) rooms_.touch(*room);
  }
}

}  // namespace inarow
