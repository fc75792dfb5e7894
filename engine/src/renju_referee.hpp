// Finds x's fouls on one board, with a limit on the work that any board can cause.
#pragma once

#include <utility>
#include <vector>

#include <inarow/engine/renju.hpp>

namespace inarow {

// Whether a three is real depends on a further move, so the referee tries moves on top of the board. On a
// lattice made for the purpose, the trials multiply without end. So they are limited, far above what games
// need, and a move that is not cleared by then counts as the double three that it looks like.
// Stored games are replayed under these limits, so they must not change.
class RenjuReferee {
 public:
  static constexpr int max_trials_a_move = 1000;
  static constexpr int max_trials_in_all = 10'000;

  explicit RenjuReferee(std::function<RenjuPoint(Cell)> board) : board_(std::move(board)) {}

  // Nothing for a cell that is not free.
  std::optional<Foul> foul_at(Cell cell);

 private:
  class Line;
  using Lines = std::array<Line, directions.size()>;

  struct Effect {
    bool five = false;
    std::optional<Foul> foul;
  };

  Effect effect_of(Cell cell);
  bool makes_two_threes(Cell cell, const Lines& lines);
  bool is_real_three(Cell cell, Cell step, const Line& line);

  std::function<RenjuPoint(Cell)> board_;
  std::vector<Cell> tried_;
  int trials_ = 0;
  int last_trial_ = 0;  // that this move may have
};

}  // namespace inarow
