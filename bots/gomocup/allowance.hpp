// How much time an engine is given for a move.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "bots/gomocup/bridge.hpp"

namespace inarow::bots {

struct Allowance {
  static constexpr milliseconds unlimited{std::numeric_limits<std::int32_t>::max()};

  milliseconds turn;  // never 0, which some engines take for no limit
  milliseconds match{0};
  milliseconds left = unlimited;
  milliseconds wait{0};  // after which the engine counts as hung
};

Allowance allowance_for(const std::optional<Clock>& clock, const EngineOptions& options);

// For SWAP2BOARD, which an engine may search twice for, or ignore. Time is then left to act without it.
Allowance opening_allowance_for(const Position& position, const EngineOptions& options);

}  // namespace inarow::bots
