// Renju's fouls as the search sees them: what a cell's shapes reveal, and the engine's referee for the rest.
#pragma once

#include <cstdint>

#include <inarow/engine/renju.hpp>

#include "engine/search/patterns/stone.hpp"

namespace inarow::search {

constexpr bool can_foul(const Rules& rules, Side side) {
  return rules.rule == Rule::renju && side == Side::x;
}

// Two open threes are only a `possible` foul, since a three counts only if it can legally become an open
// four. A stone of o's never gives a cell a risk that it did not have.
enum class FoulRisk : std::uint8_t { none, possible, certain };

// Whether an x on this free cell would be a foul. `stone_at` must give a wall for a cell off the board.
template <typename StoneAt>
bool is_foul(Cell cell, StoneAt stone_at) {
  const auto point_at = [&](Cell seen) {
    const Stone stone = stone_at(seen);
    if (stone == Stone::none) return RenjuPoint::free;
    return stone == Stone::x ? RenjuPoint::x : RenjuPoint::blocked;
  };
  return renju_foul(point_at, cell).has_value();
}

}  // namespace inarow::search
