// Zobrist hashing: a position's key is the exclusive or of the keys of its rules and of its stones.
#pragma once

#include <cstdint>

#include <inarow/engine/rules.hpp>

#include "engine/search/hashing/splitmix.hpp"
#include "engine/search/patterns/stone.hpp"
#include "engine/search/position/grid.hpp"

namespace inarow::search {

// Tables are never cleared between games, so this must take in every field of the rules.
constexpr std::uint64_t rules_key(const Rules& rules) {
  return splitmix(splitmix(splitmix(rules.size) + rules.k) + static_cast<std::uint64_t>(rules.rule));
}

constexpr std::uint64_t stone_key(Point point, Side side) { return splitmix(2 * point + index_of(side)); }

}  // namespace inarow::search
