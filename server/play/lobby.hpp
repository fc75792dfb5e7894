// Where games begin: seeks, pairing, invitations, and the limits on starting games.
#pragma once

#include <map>
#include <tuple>
#include <unordered_map>

#include "protocol/request.hpp"
#include "server/play/games.hpp"

namespace inarow {

class Lobby {
 public:
  Lobby(Context& context, Games& games);

  Refused seek(Session& session, const request::Seek& seek);
  Refused create(Session& session, const request::Create& create);

  void withdraw(const Player& player);
  // Withdraws the player's seek if it came from this connection.
  void withdraw(const Session& session);
  [[nodiscard]] std::size_t seek_count() const { return seeks_.size(); }

  [[nodiscard]] Refused check_free_seat(const Player& player) const;
  // Checks the limits on starting a game, and charges the session's address for one.
  Refused admit_game(const Session& session);
  void refund_game(const Session& session) { new_games_.refund(session.address); }

 private:
  struct Seek {
    const Session* session = nullptr;
    Against against = Against::anyone;
  };
  using Key = std::tuple<int, int, Rule, std::int64_t, std::int64_t, bool, bool>;
  // Equal keys stay in order of arrival.
  using Queue = std::multimap<Key, Seek>;

  static Key key_of(const Settings& settings);

  Context& context_;
  Games& games_;
  AddressBuckets new_games_;
  Queue seeks_;
  std::unordered_map<Number, Queue::iterator> seek_of_player_;
};

}  // namespace inarow
