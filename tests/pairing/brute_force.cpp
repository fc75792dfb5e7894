#include "tests/pairing/brute_force.hpp"

#include <algorithm>
#include <numeric>

#include "tests/pairing/random_results.hpp"

namespace inarow {
namespace {

bool breaches(const SwissEntrant& entrant, Side side) {
  std::vector<Side> sides = entrant.sides;
  sides.push_back(side);
  const bool three_running = sides.size() >= 3 && std::count(sides.end() - 3, sides.end(), side) == 3;
  return three_running || std::ranges::count(sides, side) - std::ranges::count(sides, other(side)) > 2;
}

int breaches_in(SwissRound::Pair pair, const Entrants& entrants) {
  return (breaches(entrants[pair.x], Side::x) ? 1 : 0) + (breaches(entrants[pair.o], Side::o) ? 1 : 0);
}

void complete(const SwissRound& begun, std::vector<std::size_t> unpaired, const Entrants& entrants,
              std::vector<SwissRound>& rounds) {
  if (unpaired.empty()) return rounds.push_back(begun);
  const std::size_t next = unpaired.back();
  unpaired.pop_back();
  if (unpaired.size() % 2 == 0 && !entrants[next].had_bye)
    complete({begun.pairs, next}, unpaired, entrants, rounds);
  for (const std::size_t opponent : unpaired) {
    if (std::ranges::count(entrants[next].met, opponent) > 0) continue;
    SwissRound round = begun;
    round.pairs.push_back(
        std::ranges::min({SwissRound::Pair{next, opponent}, SwissRound::Pair{opponent, next}}, {},
                         [&](SwissRound::Pair pair) { return breaches_in(pair, entrants); }));
    std::vector<std::size_t> rest = unpaired;
    std::erase(rest, opponent);
    complete(round, rest, entrants, rounds);
  }
}

}  // namespace

Shortfall shortfall_of(const SwissRound& round, const Entrants& entrants) {
  Shortfall shortfall{.bye_half_points = round.bye ? entrants[*round.bye].half_points : 0};
  for (const SwissRound::Pair pair : round.pairs) {
    const std::int64_t gap = entrants[pair.x].half_points - entrants[pair.o].half_points;
    shortfall.side_breaches += breaches_in(pair, entrants);
    shortfall.squared_gaps += gap * gap;
  }
  return shortfall;
}

std::vector<SwissRound> all_rounds(const Entrants& entrants) {
  std::vector<std::size_t> everyone(entrants.size());
  std::iota(everyone.begin(), everyone.end(), 0);
  std::vector<SwissRound> rounds;
  complete({}, everyone, entrants, rounds);
  return rounds;
}

bool can_play(const Entrants& entrants, int rounds) {
  if (rounds == 0) return true;
  std::mt19937 random;
  return std::ranges::any_of(all_rounds(entrants), [&](const SwissRound& round) {
    Entrants after = entrants;
    record_round(round, after, random);
    return can_play(after, rounds - 1);
  });
}

}  // namespace inarow
