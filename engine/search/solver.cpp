#include "engine/search/solver.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include <inarow/engine/run_counter.hpp>

namespace inarow::search {
namespace {

constexpr int largest_board = 8;
constexpr int certainty = 1 << largest_board;

constexpr std::uint64_t lowest(std::uint64_t cells) { return cells & (~cells + 1); }

}  // namespace

Solver::Solver(const Rules& rules) : rules_(rules) {
  if (rules.size > largest_board) throw std::out_of_range("the solver takes boards of up to 8×8");
  const auto bit = [&](Cell cell) { return rules.contains(cell) ? Cells{1} << rules.index(cell) : 0; };
  for (int index = 0; index < rules.size * rules.size; ++index) {
    board_ |= Cells{1} << index;
    for (const Cell step : directions) {
      const auto along = [&](int steps) {
        return bit({index / rules.size + steps * step.row, index % rules.size + steps * step.col});
      };
      if (along(rules.k - 1) == 0) continue;
      Window window{.flanks = rules.rule == Rule::exact ? along(-1) | along(rules.k) : 0};
      for (int steps = 0; steps < rules.k; ++steps) window.cells |= along(steps);
      windows_.push_back(window);
    }
  }
}

Solver::Position Solver::position_of(std::span<const Cell> moves, Side attacker) const {
  Position position{.attacker_moves = attacker == Side::x};
  for (const Cell cell : moves) {
    (position.attacker_moves ? position.attacker : position.defender) |= Cells{1} << rules_.index(cell);
    position.attacker_moves = !position.attacker_moves;
  }
  return position;
}

std::vector<Cell> Solver::cells_of(Cells cells) const {
  std::vector<Cell> list;
  for (; cells != 0; cells &= cells - 1) {
    list.push_back({std::countr_zero(cells) / rules_.size, std::countr_zero(cells) % rules_.size});
  }
  return list;
}

// A window that the side can still fill counts for half as much with each stone that it lacks.
Solver::Chances Solver::chances(Cells own, Cells blocked, int turns, std::array<int, 64>& weights) const {
  Chances found;
  for (const Window& window : windows_) {
    if ((window.cells & blocked) != 0 || (window.flanks & own) != 0) continue;
    const Cells gaps = window.cells & ~own;
    const int missing = std::popcount(gaps);
    if (missing > turns) continue;
    if (missing == 1) found.wins |= gaps;
    found.potential += certainty >> missing;
    for (Cells rest = gaps; rest != 0; rest &= rest - 1)
      weights[std::countr_zero(rest)] += certainty >> missing;
  }
  return found;
}

bool Solver::wins(const Position& position) {
  std::array<int, 64> weights{};
  const Chances attack = chances(position.attacker, position.defender, position.turns, weights);
  // Erdős and Selfridge: a defender on move can block every window if their potential is below 1.
  const int best_gain = position.attacker_moves ? *std::ranges::max_element(weights) : 0;
  if (attack.potential + best_gain < certainty) return false;
  const Chances defence = chances(position.defender, position.attacker, unlimited, weights);
  if ((position.attacker_moves ? attack : defence).wins != 0) return position.attacker_moves;
  const Cells blocks = (position.attacker_moves ? defence : attack).wins;
  if (blocks != 0) return wins_after(position, lowest(blocks));

  const std::uint64_t key = scramble(scramble(position.attacker) ^ position.defender) ^
                            scramble(2 * position.turns + (position.attacker_moves ? 1 : 0));
  if (const bool* known = table_.find(key)) return *known;
  bool result = !position.attacker_moves;
  for (Cells left = board_ & ~(position.attacker | position.defender);
       left != 0 && result != position.attacker_moves;) {
    int best = std::countr_zero(left);
    for (Cells rest = left; rest != 0; rest &= rest - 1) {
      if (weights[std::countr_zero(rest)] > weights[best]) best = std::countr_zero(rest);
    }
    left ^= Cells{1} << best;
    result = wins_after(position, Cells{1} << best);
  }
  table_.store(key, result);
  return result;
}

// Precondition: the move does not itself win.
bool Solver::wins_after(Position position, Cells move) {
  (position.attacker_moves ? position.attacker : position.defender) |= move;
  if (position.attacker_moves && position.turns != unlimited) --position.turns;
  position.attacker_moves = !position.attacker_moves;
  return wins(position);
}

// The moves with which the side to move gets its way: the attacker a win, the defender anything but a loss.
Solver::Cells Solver::successes(const Position& position) {
  std::array<int, 64> weights{};
  Cells found = position.attacker_moves ? chances(position.attacker, position.defender, 1, weights).wins
                                        : chances(position.defender, position.attacker, 1, weights).wins;
  for (Cells rest = board_ & ~(position.attacker | position.defender | found); rest != 0; rest &= rest - 1) {
    if (wins_after(position, lowest(rest)) == position.attacker_moves) found |= lowest(rest);
  }
  return found;
}

bool Solver::can_force_win(std::span<const Cell> moves, Side side) { return wins(position_of(moves, side)); }

Review Solver::review(std::span<const Cell> moves) {
  const Side side = side_after(static_cast<int>(moves.size()));
  const Position attacking = position_of(moves, side);
  if (wins(attacking)) return {win_for(side), cells_of(successes(attacking))};
  const Position defending = position_of(moves, other(side));
  if (!wins(defending)) return {Outcome::draw, cells_of(successes(defending))};
  return {win_for(other(side)), cells_of(board_ & ~(attacking.attacker | attacking.defender))};
}

std::vector<Cell> Solver::strongest_moves(std::span<const Cell> moves) {
  const Side side = side_after(static_cast<int>(moves.size()));
  Position position = position_of(moves, side);
  if (!wins(position)) {
    position = position_of(moves, other(side));
    if (!wins(position)) return cells_of(successes(position));
  }
  position.turns = 1;
  while (!wins(position)) ++position.turns;
  if (position.attacker_moves) return cells_of(successes(position));

  // Against two threats at once no move lasts longer than another, but a block looks like an effort.
  std::array<int, 64> weights{};
  if (position.turns == 1) return cells_of(chances(position.attacker, position.defender, 1, weights).wins);
  --position.turns;
  return cells_of(successes(position));
}

}  // namespace inarow::search
