// Zobrist hashing: a position's key is the exclusive or of the keys of its rules and of its stones.
#pragma once

#include <cstdint>
#include <initializer_list>

#include <inarow/engine/rules.hpp>

#include "engine/search/hashing/splitmix.hpp"
#include "engine/search/patterns/stone.hpp"
#include "engine/search/position/grid.hpp"

namespace inarow::search {

// Tables are never cleared between games, so this must take in every rule that changes what a position is
// worth.
constexpr std::uint64_t rules_key(const Rules& rules) {
  std::uint64_t key = 0;
  for (const int field :
       {rules.rows(), rules.cols(), rules.k, static_cast<int>(rules.rule), rules.gravity ? 1 : 0}) {
    key = splitmix(key + field);
  }
  return key;
}

constexpr std::uint64_t stone_key(Point point, Side side) { return splitmix(2 * point + index_of(side)); }

}  // namespace inarow::search
