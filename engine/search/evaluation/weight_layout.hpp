// The form and scale of the fitted tables in weights.hpp and renju_weights.hpp.
#pragma once

#include <array>
#include <cstdint>

#include "engine/search/patterns/shape.hpp"
#include "engine/search/patterns/threat.hpp"

namespace inarow::search::weights {

// Only the lower triangle of each table is used: the row is the larger index.
template <int Size>
using Triangle = std::array<std::array<std::int16_t, Size>, Size>;

// Sums of weights by shapes or threats are divided by this, so that each weight can be a whole number.
inline constexpr int scale = 8;

// A cell scores the sum over its six pairs of lines. A five has no weights, since it ends the game.
using ByShapePair = Triangle<shape_count - 1>;

// A position scores once for each pair of forcing threats that can be made, and on the diagonal for each
// alone. The threats of the side to move come first, then the opponent's.
using ByThreatPair = Triangle<2 * forcing_threat_count>;

// A move's priority by its distances in rows and in columns from an earlier move, each capped.
inline constexpr int max_distance = 5;
using ByDistance = Triangle<max_distance + 1>;

// For the positions in which one side is to move. `waiting` and `defence` are by its opponent's shapes.
struct Weights {
  ByShapePair to_move;
  ByShapePair waiting;
  ByThreatPair threats;
  ByShapePair attack;
  ByShapePair defence;
  ByDistance near_opponent;
  ByDistance near_own;
};

// Renju has a set for each side. One set serves for every other rule.
const Weights& of(Rule rule, Side to_move);

}  // namespace inarow::search::weights
