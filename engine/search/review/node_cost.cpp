#include "engine/search/review/node_cost.hpp"

#include <algorithm>

#include "engine/search/patterns/shape.hpp"

namespace inarow::search {

// The figures are fitted to the slowest reviews of `bench_review`.
double node_cost(const Rules& rules, std::size_t moves) {
  const auto cells = static_cast<double>(rules.cell_count());
  // Past this radius shapes are not cached, and each takes a scan of its line.
  const double making_a_move = shape_radius(rules) <= 5 ? 1 : 2 + rules.k / 10.0;
  const double finding_threats = cells / 10'000;
  // With so small a k, every free cell offers a threat.
  const double listing_moves =
      rules.k <= 4 ? cells / 500 : std::min(cells, 5.0 * static_cast<double>(moves)) / 2500;
  const double judging_fouls = rules.rule == Rule::renju ? 1.3 : 1;
  return judging_fouls * (making_a_move + finding_threats + listing_moves);
}

}  // namespace inarow::search
