// Who watches what. It lives outside rooms, so a subscription outlasts a room's stay in memory.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "server/play/player.hpp"

namespace inarow {

class Audience {
 public:
  // At the limit, something finished makes room; with nothing finished, this returns false.
  bool add(Session& session, Number topic, bool finished, std::size_t limit);
  void remove(Session& session, Number topic);
  // Returns what it watched.
  std::vector<Number> remove_all(Session& session);
  void mark_finished(Number topic);

  [[nodiscard]] std::span<Session* const> of(Number topic) const;

 private:
  struct Topic {
    std::vector<Session*> watchers;
    bool finished = false;
  };

  std::unordered_map<Number, Topic> topics_;
  std::unordered_map<ConnectionId, std::vector<Number>> watched_;
};

}  // namespace inarow
