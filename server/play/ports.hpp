// What `play` needs of the world besides storage. None of these may call back into it before returning.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/search/level.hpp"
#include "protocol/refusal.hpp"
#include "server/play/events.hpp"
#include "server/play/time.hpp"

namespace inarow {

// Never reused, so output for a connection that has gone is simply dropped.
using ConnectionId = std::uint64_t;

class Sink {
 public:
  virtual ~Sink() = default;

  virtual void send(ConnectionId connection, std::string_view text) = 0;
  virtual void expel(ConnectionId connection) = 0;
  // The connection's next request may be read, after `Hall::receive` returned false.
  virtual void resume(ConnectionId connection) = 0;
};

class Random {
 public:
  virtual ~Random() = default;

  // Tokens and ids are made of these.
  virtual std::uint64_t next() = 0;
};

struct SearchJob {
  Number game = 0;
  std::uint64_t ticket = 0;
  Rules rules;
  std::vector<Cell> moves;
  Side side = Side::x;
  Level level = Level::easy;
  bool draw_offered = false;
  Instant deadline;
  Instant useless_after;  // by then a fallback move has been played
  std::uint64_t seed = 0;
};

struct SearchResult {
  Number game = 0;
  std::uint64_t ticket = 0;
  std::optional<Cell> move;  // when it was `side`'s turn
  bool accepts_draw = false;
};

class Opponents {
 public:
  virtual ~Opponents() = default;

  // Answers through `Hall::searched`, or not at all under load.
  virtual void think(SearchJob job) = 0;
};

class Monitor {
 public:
  virtual ~Monitor() = default;

  virtual void move_told(Duration since_read) = 0;
  virtual void game_ended(GameId game, Result result, Reason reason) = 0;
  virtual void refused(ErrorCode code) = 0;
};

}  // namespace inarow
