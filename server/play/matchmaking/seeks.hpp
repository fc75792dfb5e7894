// Players who are waiting for any opponent with the same settings, and pairing them into rooms.
#pragma once

#include <map>
#include <tuple>
#include <unordered_map>

#include "protocol/request.hpp"
#include "server/play/rooms/room_actions.hpp"
#include "server/play/rooms/room_limits.hpp"

namespace inarow {

// A player has at most one seek.
class Seeks {
 public:
  Seeks(CommitQueue& commits, Random& random, RoomLimits& limits, RoomActions& actions)
      : commits_(commits), random_(random), limits_(limits), actions_(actions) {}

  Refused seek(const Requester& requester, const request::Seek& seek);
  Refused cancel(const Requester& requester);

  void withdraw(const Player& player);
  // Withdraws the player's seek if it came from this connection.
  void connection_closed(const Requester& requester);

  [[nodiscard]] std::size_t size() const { return queue_.size(); }

 private:
  struct Seek {
    ConnectionId connection = 0;
    PlayerRef player;
    Against against = Against::anyone;
  };
  // The settings, in a form that sorts.
  using Key = std::tuple<int, int, int, Rule, bool, std::optional<OpeningRule>, std::int64_t, std::int64_t,
                         bool, bool>;
  // Equal keys stay in order of arrival.
  using Queue = std::multimap<Key, Seek>;

  static Key key_of(const Settings& settings);
  [[nodiscard]] const Player* find_opponent(const Player& player, const request::Seek& seek) const;

  CommitQueue& commits_;
  Random& random_;
  RoomLimits& limits_;
  RoomActions& actions_;
  Queue queue_;
  std::unordered_map<PlayerNumber, Queue::iterator> seek_of_;
};

}  // namespace inarow
