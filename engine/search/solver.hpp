// The exact solver for small boards.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <inarow/engine/rules.hpp>

#include "engine/search/position_table.hpp"
#include "engine/search/searcher.hpp"

namespace inarow::search {

// Positions must not be over. It has no budget: boards of up to `always_quick` take about a millisecond,
// and larger ones, up to 8×8, as long as they need.
class Solver {
 public:
  static constexpr int always_quick = 4;

  // Throws std::out_of_range for a board larger than 8×8.
  explicit Solver(const Rules& rules);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  bool can_force_win(std::span<const Cell> moves, Side side);

  // The result under best play, and every move that keeps it.
  Review review(std::span<const Cell> moves);

  // The moves that win soonest; failing that, those that draw; failing that, those that lose latest.
  std::vector<Cell> strongest_moves(std::span<const Cell> moves);

 private:
  using Cells = std::uint64_t;  // a bit a cell
  static constexpr int unlimited = 64;

  struct Window {
    Cells cells = 0;
    Cells flanks = 0;  // where the side's own stone would make an overline that does not count
  };
  struct Position {
    Cells attacker = 0;
    Cells defender = 0;
    bool attacker_moves = true;
    int turns = unlimited;  // the attacker must win within this many of its moves
  };
  struct Chances {
    Cells wins = 0;
    int potential = 0;
  };

  [[nodiscard]] Position position_of(std::span<const Cell> moves, Side attacker) const;
  [[nodiscard]] std::vector<Cell> cells_of(Cells cells) const;
  Chances chances(Cells own, Cells blocked, int turns, std::array<int, 64>& weights) const;
  bool wins(const Position& position);
  bool wins_after(Position position, Cells move);
  Cells successes(const Position& position);

  Rules rules_;
  Cells board_ = 0;
  std::vector<Window> windows_;
  PositionTable<bool, std::size_t{1} << 16U> table_;
};

}  // namespace inarow::search
