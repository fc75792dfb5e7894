// Knows how far the other nodes have been heard, so that nobody runs out of time while their move is on the
// bus.
#pragma once

#include <algorithm>
#include <set>
#include <utility>

#include "server/play/players/player.hpp"

namespace inarow {

// A roll call ends once all that the other nodes had read when it began has arrived.
class RollCall {
 public:
  [[nodiscard]] bool has_heard(const Player& player, Instant until) const {
    return until <= heard_until_ || std::ranges::none_of(player.connections, is_remote);
  }

  void await_end(GameNumber game) { waiting_.insert(game); }
  [[nodiscard]] bool is_awaited() const { return !waiting_.empty(); }

  void begin(Instant now) { began_ = now; }
  // Returns the games that waited.
  std::set<GameNumber> end() {
    heard_until_ = began_;
    return std::exchange(waiting_, {});
  }

 private:
  Instant began_ = Instant::min();
  Instant heard_until_ = Instant::min();
  std::set<GameNumber> waiting_;
};

}  // namespace inarow
