#include "server/play/pairing/swiss_pairing.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "server/play/pairing/look_ahead.hpp"

namespace inarow {
namespace {

// Wider gaps are scaled down to this, so that all the aims fit in one 64-bit cost.
constexpr std::int64_t widest_gap = 1000;
constexpr std::int64_t most_discomfort = 4;

// One unit of an aim costs more than all the lesser aims can, over the whole round. Discomfort's unit is 1.
struct Units {
  explicit Units(std::size_t entrants)
      : squared_gap(most_discomfort * static_cast<std::int64_t>(entrants) + 1),
        side_breach(squared_gap * widest_gap * widest_gap * static_cast<std::int64_t>(entrants)),
        passed_over(side_breach * static_cast<std::int64_t>(entrants + 1)) {}

  std::int64_t squared_gap;
  std::int64_t side_breach;
  std::int64_t passed_over;  // for each lower score that doesn't get the bye
};

// Short of a breach, adding to an excess is worse than a second time running, even for both of a pair.
std::int64_t cost_of_side(const SwissEntrant& entrant, Side side, const Units& units) {
  const std::vector<Side>& sides = entrant.sides;
  const auto excess = 2 * std::ranges::count(sides, side) - std::ssize(sides);
  const auto running = std::find(sides.rbegin(), sides.rend(), other(side)) - sides.rbegin();
  if (excess >= 2 || running >= 2) return units.side_breach;
  return (excess > 0 ? 3 : 0) + running;
}

// What each choice for a round costs.
class Costs {
 public:
  explicit Costs(std::span<const SwissEntrant> entrants) : entrants_(entrants), units_(entrants.size()) {
    for (const SwissEntrant& entrant : entrants) {
      as_x_.push_back(cost_of_side(entrant, Side::x, units_));
      as_o_.push_back(cost_of_side(entrant, Side::o, units_));
    }
    const auto [least, most] = std::ranges::minmax_element(entrants, {}, &SwissEntrant::half_points);
    spread_ = std::max<std::int64_t>(most->half_points - least->half_points, widest_gap);
  }

  // With its sides the cheaper way round: `first` is x.
  PairingEdge pairing(std::size_t x, std::size_t o) const {
    if (as_x_[o] + as_o_[x] < as_x_[x] + as_o_[o]) std::swap(x, o);
    const std::int64_t gap =
        std::abs(entrants_[x].half_points - entrants_[o].half_points) * widest_gap / spread_;
    return {x, o, gap * gap * units_.squared_gap + as_x_[x] + as_o_[o]};
  }

  // A bye is a pairing with a node after the last entrant.
  PairingEdge bye(std::size_t index) const {
    const SwissEntrant& entrant = entrants_[index];
    const auto lower_scores = std::ranges::count_if(
        entrants_, [&](const SwissEntrant& rival) { return rival.half_points < entrant.half_points; });
    // Someone who has just come would rather play.
    const std::int64_t discomfort = entrant.sides.empty() ? most_discomfort : 0;
    return {index, entrants_.size(), lower_scores * units_.passed_over + discomfort};
  }

 private:
  std::span<const SwissEntrant> entrants_;
  Units units_;
  std::vector<std::int64_t> as_x_;
  std::vector<std::int64_t> as_o_;
  std::int64_t spread_ = 0;
};

PairingGraph allowed_pairings(std::span<const SwissEntrant> entrants) {
  const std::size_t count = entrants.size();
  std::vector<bool> met(count * count);
  for (std::size_t index = 0; index < count; ++index) {
    for (const std::size_t opponent : entrants[index].met) {
      met[std::min(index, opponent) * count + std::max(index, opponent)] = true;
    }
  }
  const Costs costs(entrants);
  PairingGraph graph{.nodes = count + count % 2};
  for (std::size_t index = 0; index < count; ++index) {
    for (std::size_t opponent = index + 1; opponent < count; ++opponent) {
      if (!met[index * count + opponent]) graph.edges.push_back(costs.pairing(index, opponent));
    }
    if (count % 2 == 1 && !entrants[index].had_bye) graph.edges.push_back(costs.bye(index));
  }
  return graph;
}

}  // namespace

std::optional<SwissRound> pair_swiss_round(std::span<const SwissEntrant> entrants, int rounds_after_this) {
  if (entrants.empty()) return SwissRound{};
  const auto later_rounds = static_cast<std::size_t>(std::max(rounds_after_this, 0));
  const std::optional<Matching> matching =
      cheapest_matching_with_future(allowed_pairings(entrants), later_rounds);
  if (!matching) return std::nullopt;

  SwissRound round;
  for (const PairingEdge& edge : *matching) {
    if (edge.second == entrants.size()) {
      round.bye = edge.first;
    } else {
      round.pairs.push_back({.x = edge.first, .o = edge.second});
    }
  }
  std::ranges::sort(round.pairs, {}, [&](const SwissRound::Pair& pair) {
    return std::pair(-entrants[pair.x].half_points - entrants[pair.o].half_points, std::min(pair.x, pair.o));
  });
  return round;
}

}  // namespace inarow
