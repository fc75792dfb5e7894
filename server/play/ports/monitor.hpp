// What `play` and its store report to whoever keeps the metrics and the log.
#pragma once

#include <cstddef>

#include "protocol/ids.hpp"
#include "protocol/refusal.hpp"
#include "server/play/time/time.hpp"

namespace inarow {

// How much of each thing is in memory.
struct Census {
  std::size_t rooms = 0;
  std::size_t seeks = 0;
  std::size_t players = 0;
  std::size_t timers = 0;
  bool leads = true;  // otherwise another node holds them all
};

class Monitor {
 public:
  virtual ~Monitor() = default;

  virtual void committed(Duration took) = 0;
  virtual void move_told(Duration since_read) = 0;
  virtual void game_ended(GameId game, Result result, Reason reason) = 0;
  virtual void player_erased(PlayerId player) = 0;
  virtual void refused(ErrorCode code) = 0;
};

}  // namespace inarow
