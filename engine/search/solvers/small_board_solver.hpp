// The exact solver for small boards.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include <inarow/engine/rules.hpp>

#include "engine/search/hashing/transposition_table.hpp"
#include "engine/search/solvers/bitboard_layout.hpp"

namespace inarow::search {

// The result under best play, and every move that keeps it.
struct Solution {
  Outcome value = Outcome::draw;
  std::vector<Cell> best;
};

// Every answer comes from one yes-or-no search: can this side, the attacker, force a win?
// Positions must not be over. It takes no budget: boards of up to `max_quick_size` need about a millisecond,
// and larger ones, up to 8×8, as long as they need. It knows neither gravity nor renju.
class SmallBoardSolver {
 public:
  static constexpr int max_quick_size = 4;

  // Throws std::out_of_range for a board larger than 8×8.
  explicit SmallBoardSolver(const Rules& rules) : layout_(rules) {}

  [[nodiscard]] const Rules& rules() const { return layout_.rules(); }

  bool can_force_win(std::span<const Cell> moves, Side side);
  Solution solve(std::span<const Cell> moves);

  // The moves that win soonest; failing that, those that draw; failing that, those that lose latest.
  std::vector<Cell> strongest_moves(std::span<const Cell> moves);

 private:
  static constexpr int no_move_limit = BitboardLayout::max_cells;
  static constexpr std::size_t table_slots = std::size_t{1} << 16U;

  struct Position {
    Bitboard attacker = 0;
    Bitboard defender = 0;
    bool attacker_to_move = true;
    int move_limit = no_move_limit;  // the attacker must win within this many of its own moves
  };
  // What the windows that one side can still fill add up to.
  struct LiveWindows {
    Bitboard wins_in_one = 0;
    int potential = 0;
  };
  using CellPotentials = std::array<int, BitboardLayout::max_cells>;

  [[nodiscard]] Position position_of(std::span<const Cell> moves, Side attacker) const;
  [[nodiscard]] Bitboard free_cells(const Position& position) const;
  LiveWindows live_windows(Bitboard own, Bitboard opposing, int move_limit, CellPotentials& potentials) const;
  [[nodiscard]] Bitboard wins_in_one(Bitboard own, Bitboard opposing) const;

  bool attacker_wins(const Position& position);
  bool attacker_wins_after(Position position, Bitboard move);
  bool search_moves(const Position& position, const CellPotentials& potentials);
  std::vector<Cell> successful_moves(const Position& position);
  int moves_to_win(Position position);
  std::vector<Cell> longest_defences(Position position);

  BitboardLayout layout_;
  TranspositionTable<bool, table_slots> table_;
};

}  // namespace inarow::search
