// The lookup table from a free cell's four shapes to its threat, evaluation and move priority.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/search/patterns/foul.hpp"
#include "engine/search/patterns/shape.hpp"
#include "engine/search/patterns/threat.hpp"

namespace inarow::search {

// What one free cell means for one side.
struct CellValue {
  // Its term in the evaluation, when that side is to move and when it is not.
  std::int16_t to_move = 0;
  std::int16_t waiting = 0;
  // Its priority as a move for that side, and as a block for the opponent.
  std::int8_t attack = 0;
  std::int8_t defence = 0;
  Threat threat = Threat::none;
  FoulRisk foul_risk = FoulRisk::none;
};

// A cell's four shapes as the digits of one number, so that changing a shape is one addition.
// Code 0 has no shapes, no threat and no value, and also serves for an occupied cell.
using ShapeCode = std::uint16_t;
inline constexpr std::array<int, direction_count> shape_code_place{
    1, shape_count, (shape_count * shape_count), (shape_count * shape_count * shape_count)};

// Indexed by ShapeCode. Built on first use.
std::span<const CellValue> cell_value_table(Rule rule, Side side);

}  // namespace inarow::search
