// How much time an engine is given for a move.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "bots/gomocup/bridge.hpp"

namespace inarow::bots {

struct Allowance {
  static constexpr milliseconds unlimited{std::numeric_limits<std::int32_t>::max()};

  milliseconds turn;
  milliseconds match{0};
  milliseconds left = unlimited;
  milliseconds wait{0};  // after which the engine counts as hung
};

Allowance allowance_for(const std::optional<Clock>& clock, const EngineOptions& options);

}  // namespace inarow::bots
