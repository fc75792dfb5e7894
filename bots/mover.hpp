// Whatever chooses a bot's moves: a built-in level or an outside engine.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>

#include <inarow/engine/game.hpp>
#include <inarow/engine/swap2.hpp>

#include "protocol/terms.hpp"

namespace inarow::bots {

using Instant = std::chrono::steady_clock::time_point;
using std::chrono::milliseconds;

// The bot's own clock in a timed game.
struct Clock {
  milliseconds initial{};
  milliseconds increment{};
  bool per_move = false;
  bool running = false;
  milliseconds remaining{};
  Instant read_at;

  [[nodiscard]] milliseconds left() const {
    const auto spent = std::chrono::ceil<milliseconds>(std::chrono::steady_clock::now() - read_at);
    return running ? std::max(remaining - spent, milliseconds{0}) : remaining;
  }
};

struct Position {
  std::string id;
  Game game;
  Side side = Side::x;  // the bot's seat, which a choice in swap2 may change
  std::optional<Phase> phase;
  std::optional<Clock> clock;
  std::optional<Instant> deadline;  // of a first move, or of any move where there is no clock
};

// The mover cannot go on with this game, so the bot resigns it.
struct Forfeit : std::runtime_error {
  Forfeit(const std::string& reason, std::optional<Cause> known_cause)
      : std::runtime_error(reason), cause(known_cause) {}

  std::optional<Cause> cause;  // if the protocol has a word for it
};

// Called on one thread, never the network's. Once `stop` is set, return or throw soon: nobody reads the
// answer.
class Mover {
 public:
  virtual ~Mover() = default;

  // Why it could play no game under these rules, if so. Unlike the rest, called on any thread.
  [[nodiscard]] virtual std::optional<std::string> objection_to(const Rules& /*rules*/) const {
    return std::nullopt;
  }

  // A chance to get ready while the opponent makes the first move.
  virtual void prepare(const Position& /*position*/, const std::atomic<bool>& /*stop*/) {}

  // The next mark, which in swap2's `place` phase may be either side's.
  virtual Cell choose(const Position& position, const std::atomic<bool>& stop) = 0;

  virtual Choice choose_side(const Position& position, const std::atomic<bool>& stop) = 0;

  virtual bool accepts_draw(const Position& /*position*/, const std::atomic<bool>& /*stop*/) { return false; }
};

}  // namespace inarow::bots
