#include "engine/search/prospect.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "engine/search/weights.hpp"

namespace inarow::search {
namespace {

Threat threat_of(Shape best, Shape second) {
  if (best == Shape::five) return Threat::five;
  if (best == Shape::open_four || second == Shape::four) return Threat::open_four;
  if (best == Shape::four) {
    if (second >= Shape::open_three) return Threat::four_three;
    return second == Shape::three ? Threat::linked_four : Threat::four;
  }
  if (best >= Shape::open_three) return second >= Shape::open_three ? Threat::double_three : Threat::three;
  if (best == Shape::three || second >= Shape::open_two) return Threat::build;
  return best >= Shape::two ? Threat::two : Threat::none;
}

// `shapes` are in falling order.
Prospect prospect_of(const std::array<std::size_t, 4>& shapes) {
  const Threat threat = threat_of(static_cast<Shape>(shapes[0]), static_cast<Shape>(shapes[1]));
  if (threat == Threat::five) return {.attack = INT8_MAX, .defence = INT8_MAX, .threat = threat};
  const auto sum = [&](const weights::ByPair& table) {
    int total = 0;
    for (std::size_t high = 0; high < shapes.size(); ++high) {
      for (std::size_t low = high + 1; low < shapes.size(); ++low) total += table[shapes[high]][shapes[low]];
    }
    return total;
  };
  const auto promise = [&](const weights::ByPair& table) {
    return static_cast<std::int8_t>(std::clamp(sum(table) / weights::fineness, INT8_MIN, INT8_MAX));
  };
  return {static_cast<std::int16_t>(sum(weights::moving)), static_cast<std::int16_t>(sum(weights::waiting)),
          promise(weights::attack), promise(weights::defence), threat};
}

std::vector<Prospect> build_prospects() {
  std::vector<Prospect> table(shape_count * shape_digit.back());
  const auto fill = [&](std::array<std::size_t, 4> shapes) {
    const Prospect prospect = prospect_of(shapes);
    do {
      std::size_t code = 0;
      for (const std::size_t shape : shapes) code = code * shape_count + shape;
      table[code] = prospect;
    } while (std::prev_permutation(shapes.begin(), shapes.end()));
  };
  for (std::size_t first = 0; first < shape_count; ++first) {
    for (std::size_t second = 0; second <= first; ++second) {
      for (std::size_t third = 0; third <= second; ++third) {
        for (std::size_t fourth = 0; fourth <= third; ++fourth) fill({first, second, third, fourth});
      }
    }
  }
  return table;
}

std::vector<std::int16_t> build_threat_worths() {
  std::vector<std::int16_t> table{0};
  for (const auto& row : weights::threats) {
    const std::size_t without = table.size();
    for (std::size_t set = 0; set < without; ++set) {
      int worth = table[set];
      for (std::size_t bits = set | without; bits != 0; bits &= bits - 1)
        worth += row[std::countr_zero(bits)];
      table.push_back(static_cast<std::int16_t>(worth));
    }
  }
  return table;
}

}  // namespace

std::span<const std::int16_t> threat_worths() {
  static const std::vector<std::int16_t> table = build_threat_worths();
  return table;
}

std::span<const Prospect> prospects() {
  static const std::vector<Prospect> table = build_prospects();
  return table;
}

}  // namespace inarow::search
