#include "engine/search/evaluation/cell_value.hpp"

#include <algorithm>
#include <vector>

#include "engine/search/evaluation/weights.hpp"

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

CellValue value_of(const Shapes& shapes) {
  const Threat threat = threat_of(static_cast<Shape>(shapes[0]), static_cast<Shape>(shapes[1]));
  if (threat == Threat::five) return {.attack = INT8_MAX, .defence = INT8_MAX, .threat = threat};
  return {.to_move = static_cast<std::int16_t>(sum_over_pairs(shapes, weights::to_move)),
          .waiting = static_cast<std::int16_t>(sum_over_pairs(shapes, weights::waiting)),
          .attack = priority_of(shapes, weights::attack),
          .defence = priority_of(shapes, weights::defence),
          .threat = threat};
}

// A value does not depend on which line has which shape.
void fill_every_order(std::vector<CellValue>& table, Shapes shapes) {
  const CellValue value = value_of(shapes);
  do {
    int code = 0;
    for (const int shape : shapes) code = code * shape_count + shape;
    table[code] = value;
  } while (std::prev_permutation(shapes.begin(), shapes.end()));
}

std::vector<CellValue> build_table() {
  constexpr int code_count = shape_count * shape_code_place.back();
  std::vector<CellValue> table(code_count);
  for (int first = 0; first < shape_count; ++first) {
    for (int second = 0; second <= first; ++second) {
      for (int third = 0; third <= second; ++third) {
        for (int fourth = 0; fourth <= third; ++fourth)
          fill_every_order(table, {first, second, third, fourth});
      }
    }
  }
  return table;
}

}  // namespace

std::span<const CellValue> cell_value_table() {
  static const std::vector<CellValue> table = build_table();
  return table;
}

}  // namespace inarow::search
