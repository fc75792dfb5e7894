#include "engine/search/evaluation/evaluation.hpp"

#include <bit>
#include <cstdint>

#include "engine/search/evaluation/weights.hpp"

namespace inarow::search {
namespace {

// The sum of the weights of all pairs within each set of forcing threats.
constexpr auto threat_set_scores = [] {
  std::array<std::int16_t, std::size_t{1} << weights::threats.size()> scores{};
  for (unsigned set = 1; set < scores.size(); ++set) {
    // A set adds to the one without its highest threat only the pairs that include that threat.
    const unsigned highest = std::bit_floor(set);
    const auto& pairs = weights::threats[std::countr_zero(highest)];
    int score = scores[set ^ highest];
    for (unsigned rest = set; rest != 0; rest &= rest - 1) score += pairs[std::countr_zero(rest)];
    scores[set] = static_cast<std::int16_t>(score);
  }
  return scores;
}();

}  // namespace

int Evaluation::score(Side to_move, unsigned forcing_threats) const {
  return (cell_sums_[index_of(to_move)] + threat_set_scores[forcing_threats]) / weights::scale;
}

}  // namespace inarow::search
