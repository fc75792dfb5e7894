#include "engine/search/evaluation/cell_value.hpp"

#include <algorithm>
#include <vector>

#include "engine/search/evaluation/weight_layout.hpp"

namespace inarow::search {
namespace {

// A cell's shapes as numbers, strongest first.
using Shapes = std::array<int, direction_count>;

int sum_over_pairs(const Shapes& shapes, const weights::ByShapePair& table) {
  int total = 0;
  for (int high = 0; high < direction_count; ++high) {
    for (int low = high + 1; low < direction_count; ++low) total += table[shapes[high]][shapes[low]];
  }
  return total;
}

std::int8_t priority_of(const Shapes& shapes, const weights::ByShapePair& table) {
  const int priority = sum_over_pairs(shapes, table) / weights::scale;
  return static_cast<std::int8_t>(std::clamp(priority, INT8_MIN, INT8_MAX));
}

// Precondition: there is no five.
FoulRisk foul_risk_of(const Shapes& shapes) {
  const auto shape = [&](int rank) { return static_cast<Shape>(shapes[rank]); };
  if (shape(0) == Shape::foul || shape(1) >= Shape::four) return FoulRisk::certain;
  const Shape second_three = shape(shape(0) >= Shape::four ? 2 : 1);
  return second_three >= Shape::open_three ? FoulRisk::possible : FoulRisk::none;
}

CellValue value_of(const Shapes& shapes, Rule rule, Side side) {
  Threat threat = threat_of(static_cast<Shape>(shapes[0]), static_cast<Shape>(shapes[1]));
  if (threat == Threat::five) return {.attack = INT8_MAX, .defence = INT8_MAX, .threat = threat};
  const FoulRisk risk = can_foul({.rule = rule}, side) ? foul_risk_of(shapes) : FoulRisk::none;
  if (risk == FoulRisk::certain) threat = foul_threat;
  if (risk == FoulRisk::possible) threat = std::min(threat, Threat::four_open_three);

  const weights::Weights& own_turn = weights::of(rule, side);
  const weights::Weights& other_turn = weights::of(rule, other(side));
  return {.to_move = static_cast<std::int16_t>(sum_over_pairs(shapes, own_turn.to_move)),
          .waiting = static_cast<std::int16_t>(sum_over_pairs(shapes, other_turn.waiting)),
          .attack = priority_of(shapes, own_turn.attack),
          .defence = priority_of(shapes, other_turn.defence),
          .threat = threat,
          .foul_risk = risk};
}

// A value does not depend on which line has which shape.
void fill_every_order(std::vector<CellValue>& table, Shapes shapes, const CellValue& value) {
  do {
    int code = 0;
    for (const int shape : shapes) code = code * shape_count + shape;
    table[code] = value;
  } while (std::prev_permutation(shapes.begin(), shapes.end()));
}

std::vector<CellValue> build_table(Rule rule, Side side) {
  constexpr int code_count = shape_count * shape_code_place.back();
  std::vector<CellValue> table(code_count);
  for (int first = 0; first < shape_count; ++first) {
    for (int second = 0; second <= first; ++second) {
      for (int third = 0; third <= second; ++third) {
        for (int fourth = 0; fourth <= third; ++fourth) {
          const Shapes shapes{first, second, third, fourth};
          fill_every_order(table, shapes, value_of(shapes, rule, side));
        }
      }
    }
  }
  return table;
}

}  // namespace

std::span<const CellValue> cell_value_table(Rule rule, Side side) {
  if (rule == Rule::renju) {
    static const std::array tables{build_table(rule, Side::x), build_table(rule, Side::o)};
    return tables[index_of(side)];
  }
  static const std::vector<CellValue> table = build_table(rule, side);
  return table;
}

}  // namespace inarow::search
