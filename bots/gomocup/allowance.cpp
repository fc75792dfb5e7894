#include "bots/gomocup/allowance.hpp"

#include <algorithm>

namespace inarow::bots {
namespace {

using namespace std::chrono_literals;

constexpr milliseconds usual_move_time = 1s;
constexpr milliseconds first_move_time = 5s;  // off the clock, but the server won't wait for ever

}  // namespace

Allowance allowance_for(const std::optional<Clock>& clock, const EngineOptions& options) {
  if (!clock) {
    const milliseconds turn = std::max(options.move_time.value_or(usual_move_time), 1ms);
    return {.turn = turn, .wait = turn + options.patience};
  }
  // Engines overrun by tens of milliseconds, and the move still has to travel.
  const milliseconds left = clock->left();
  const milliseconds margin = std::clamp<milliseconds>(left / 10, 100ms, 1s);
  const milliseconds usable = std::max(left - margin, 1ms);
  Allowance allowance{.turn = std::min(usable, options.move_time.value_or(usable))};
  if (!clock->per_move) {
    allowance.turn = std::min(allowance.turn, usable / 10 + clock->increment);
    allowance.match = clock->initial;
    allowance.left = usable;
  }
  if (!clock->running) allowance.turn = std::min(allowance.turn, first_move_time);
  allowance.turn = std::max(allowance.turn, 1ms);
  allowance.wait = allowance.turn + options.patience;
  if (clock->running) allowance.wait = std::min(allowance.wait, std::max(left - margin / 4, 0ms));
  return allowance;
}

Allowance opening_allowance_for(const Position& position, const EngineOptions& options) {
  Allowance allowance = allowance_for(position.clock, options);
  milliseconds left =
      position.clock && position.clock->running ? position.clock->left() : Allowance::unlimited;
  if (position.deadline) {
    left = std::min(left,
                    std::chrono::floor<milliseconds>(*position.deadline - std::chrono::steady_clock::now()));
  }
  allowance.wait = std::min(allowance.wait, left / 2);
  allowance.turn = std::max(std::min(allowance.turn / 2, left / 5), 1ms);
  return allowance;
}

}  // namespace inarow::bots
