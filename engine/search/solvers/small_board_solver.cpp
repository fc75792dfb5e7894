#include "engine/search/solvers/small_board_solver.hpp"

#include <algorithm>
#include <bit>

#include "engine/search/hashing/splitmix.hpp"

namespace inarow::search {
namespace {

// The potential of a full window. Each stone that a window lacks halves it, and it stays a whole number.
constexpr int full_potential = 1 << BitboardLayout::max_size;

// Precondition: `cells` is not empty.
Bitboard highest_potential(Bitboard cells, std::span<const int> potentials) {
  int best = std::countr_zero(cells);
  for (Bitboard rest = cells; rest != 0; rest &= rest - 1) {
    const int index = std::countr_zero(rest);
    if (potentials[index] > potentials[best]) best = index;
  }
  return Bitboard{1} << best;
}

}  // namespace

bool SmallBoardSolver::can_force_win(std::span<const Cell> moves, Side side) {
  return attacker_wins(position_of(moves, side));
}

Solution SmallBoardSolver::solve(std::span<const Cell> moves) {
  const Side side = side_after(static_cast<int>(moves.size()));
  const Position attacking = position_of(moves, side);
  if (attacker_wins(attacking)) return {win_for(side), successful_moves(attacking)};
  const Position defending = position_of(moves, other(side));
  if (!attacker_wins(defending)) return {Outcome::draw, successful_moves(defending)};
  return {win_for(other(side)), layout_.cells_of(free_cells(defending))};
}

std::vector<Cell> SmallBoardSolver::strongest_moves(std::span<const Cell> moves) {
  const Side side = side_after(static_cast<int>(moves.size()));
  if (Position attacking = position_of(moves, side); attacker_wins(attacking)) {
    attacking.move_limit = moves_to_win(attacking);
    return successful_moves(attacking);
  }
  const Position defending = position_of(moves, other(side));
  return attacker_wins(defending) ? longest_defences(defending) : successful_moves(defending);
}

SmallBoardSolver::Position SmallBoardSolver::position_of(std::span<const Cell> moves, Side attacker) const {
  Position position{.attacker_to_move = attacker == Side::x};
  for (const Cell cell : moves) {
    (position.attacker_to_move ? position.attacker : position.defender) |= layout_.bit_of(cell);
    position.attacker_to_move = !position.attacker_to_move;
  }
  return position;
}

Bitboard SmallBoardSolver::free_cells(const Position& position) const {
  return layout_.all_cells() & ~(position.attacker | position.defender);
}

// Also adds each live window's potential to its free cells: a stone there would gain or destroy that much.
SmallBoardSolver::LiveWindows SmallBoardSolver::live_windows(Bitboard own, Bitboard opposing, int move_limit,
                                                             CellPotentials& potentials) const {
  LiveWindows live;
  for (const auto& window : layout_.windows()) {
    if ((window.cells & opposing) != 0 || (window.flanks & own) != 0) continue;
    const Bitboard gaps = window.cells & ~own;
    const int gap_count = std::popcount(gaps);
    if (gap_count > move_limit) continue;
    if (gap_count == 1) live.wins_in_one |= gaps;
    const int potential = full_potential >> gap_count;
    live.potential += potential;
    for (Bitboard rest = gaps; rest != 0; rest &= rest - 1) potentials[std::countr_zero(rest)] += potential;
  }
  return live;
}

Bitboard SmallBoardSolver::wins_in_one(Bitboard own, Bitboard opposing) const {
  CellPotentials unused{};
  return live_windows(own, opposing, 1, unused).wins_in_one;
}

bool SmallBoardSolver::attacker_wins(const Position& position) {
  CellPotentials potentials{};
  const LiveWindows attack =
      live_windows(position.attacker, position.defender, position.move_limit, potentials);

  // Erdős and Selfridge: a defender on move can block every window if their potential is below a full one's.
  // This also ends the search on a full board and at the move limit, where no window is live.
  const int best_gain = position.attacker_to_move ? *std::ranges::max_element(potentials) : 0;
  if (attack.potential + best_gain < full_potential) return false;

  const LiveWindows defence = live_windows(position.defender, position.attacker, no_move_limit, potentials);
  const LiveWindows& own = position.attacker_to_move ? attack : defence;
  const LiveWindows& opposing = position.attacker_to_move ? defence : attack;
  if (own.wins_in_one != 0) return position.attacker_to_move;
  if (opposing.wins_in_one != 0) return attacker_wins_after(position, lowest_cell(opposing.wins_in_one));

  const std::uint64_t key = splitmix(splitmix(position.attacker) ^ position.defender) ^
                            splitmix(2 * position.move_limit + (position.attacker_to_move ? 1 : 0));
  if (const bool* stored = table_.find(key)) return *stored;
  const bool wins = search_moves(position, potentials);
  table_.store(key, wins);
  return wins;
}

// Precondition: the move does not itself win.
bool SmallBoardSolver::attacker_wins_after(Position position, Bitboard move) {
  (position.attacker_to_move ? position.attacker : position.defender) |= move;
  if (position.attacker_to_move && position.move_limit != no_move_limit) --position.move_limit;
  position.attacker_to_move = !position.attacker_to_move;
  return attacker_wins(position);
}

// Whether the attacker wins. The side to move needs only one move that goes its way.
bool SmallBoardSolver::search_moves(const Position& position, const CellPotentials& potentials) {
  const bool wanted = position.attacker_to_move;
  for (Bitboard untried = free_cells(position); untried != 0;) {
    const Bitboard move = highest_potential(untried, potentials);
    if (attacker_wins_after(position, move) == wanted) return wanted;
    untried ^= move;
  }
  return !wanted;
}

// The moves with which the side to move reaches its goal: the attacker a win, the defender any other result.
std::vector<Cell> SmallBoardSolver::successful_moves(const Position& position) {
  Bitboard found = position.attacker_to_move ? wins_in_one(position.attacker, position.defender)
                                             : wins_in_one(position.defender, position.attacker);
  for (Bitboard rest = free_cells(position) & ~found; rest != 0; rest &= rest - 1) {
    const Bitboard move = lowest_cell(rest);
    if (attacker_wins_after(position, move) == position.attacker_to_move) found |= move;
  }
  return layout_.cells_of(found);
}

// The fewest of its own moves that the attacker needs. Precondition: it wins.
int SmallBoardSolver::moves_to_win(Position position) {
  position.move_limit = 1;
  while (!attacker_wins(position)) ++position.move_limit;
  return position.move_limit;
}

// Precondition: the defender is to move, and loses.
std::vector<Cell> SmallBoardSolver::longest_defences(Position position) {
  const int moves_left = moves_to_win(position);
  // Against two threats at once no move lasts longer than another, but a block looks like an effort.
  if (moves_left == 1) return layout_.cells_of(wins_in_one(position.attacker, position.defender));
  position.move_limit = moves_left - 1;
  return successful_moves(position);
}

}  // namespace inarow::search
