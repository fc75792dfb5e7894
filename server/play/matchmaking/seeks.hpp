// Players who are waiting for any opponent, and pairing them into rooms.
#pragma once

#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "protocol/request.hpp"
#include "server/play/rooms/room_actions.hpp"
#include "server/play/rooms/room_limits.hpp"

namespace inarow {

// A player has at most one seek.
class Seeks {
 public:
  struct Seek {
    SeekId id;
    ConnectionId connection = 0;
    PlayerRef player;
    Settings settings;
    Against against = Against::anyone;
  };

  Seeks(CommitQueue& commits, Notices& notices, Random& random, RoomLimits& limits, RoomActions& actions)
      : commits_(commits), notices_(notices), random_(random), limits_(limits), actions_(actions) {}

  Refused seek(const Requester& requester, const request::Seek& seek);
  Refused accept(const Requester& requester, const request::Accept& accept);
  Refused cancel(const Requester& requester);

  void withdraw(const Player& player);
  // Withdraws the player's seek if it came from this connection.
  void connection_closed(const Requester& requester);

  // Oldest first.
  [[nodiscard]] const std::map<SeekNumber, Seek>& all() const { return seeks_; }
  [[nodiscard]] std::size_t size() const { return seeks_.size(); }

 private:
  // The settings, in a form that sorts.
  using Key = std::tuple<int, int, int, Rule, bool, std::optional<OpeningRule>, std::int64_t, std::int64_t,
                         bool, bool>;

  static Key key_of(const Settings& settings);
  [[nodiscard]] const Player* find_opponent(const Player& player, const request::Seek& seek) const;
  void pair(const Player& player, const Player& opponent, const Settings& settings);

  CommitQueue& commits_;
  Notices& notices_;
  Random& random_;
  RoomLimits& limits_;
  RoomActions& actions_;
  SeekNumber last_{};
  std::map<SeekNumber, Seek> seeks_;
  std::set<std::pair<Key, SeekNumber>> by_settings_;
  std::unordered_map<PlayerNumber, SeekNumber> by_player_;
};

}  // namespace inarow
