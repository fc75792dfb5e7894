#include "engine/search/evaluation/evaluation.hpp"

#include <bit>
#include <cstdint>

namespace inarow::search {
namespace {

// The sum of the weights of all pairs within each set of forcing threats.
auto sum_each_set(const weights::ByThreatPair& threats) {
  std::array<std::int16_t, std::size_t{1} << std::tuple_size_v<weights::ByThreatPair>> scores{};
  for (unsigned set = 1; set < scores.size(); ++set) {
    // A set adds to the one without its highest threat only the pairs that include that threat.
    const unsigned highest = std::bit_floor(set);
    const auto& pairs = threats[std::countr_zero(highest)];
    int score = scores[set ^ highest];
    for (unsigned rest = set; rest != 0; rest &= rest - 1) score += pairs[std::countr_zero(rest)];
    scores[set] = static_cast<std::int16_t>(score);
  }
  return scores;
}

}  // namespace

std::span<const std::int16_t> threat_set_scores(Rule rule, Side to_move) {
  static const std::array tables{sum_each_set(weights::of(Rule::renju, Side::x).threats),
                                 sum_each_set(weights::of(Rule::renju, Side::o).threats),
                                 sum_each_set(weights::of(Rule::freestyle, Side::x).threats)};
  return rule == Rule::renju ? tables[index_of(to_move)] : tables.back();
}

}  // namespace inarow::search
