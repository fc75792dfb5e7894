// One game under its rules: turns, occupancy, the draw and the winning line, on top of a counter.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <variant>
#include <vector>

#include <inarow/engine/rules.hpp>
#include <inarow/engine/run_counter.hpp>
#include <inarow/engine/tic_tac_toe.hpp>

namespace inarow {

// Why a move is refused, in the order checked.
enum class Illegal : std::uint8_t { game_over, wrong_turn, off_board, cell_taken };

class Game {
 public:
  // Throws std::out_of_range for rules that are not valid.
  explicit Game(Rules rules = {});

  // Why `play` would refuse this move, if it would.
  [[nodiscard]] std::optional<Illegal> check(Side side, Cell cell) const;

  // Makes the move, or changes nothing and says why not.
  std::optional<Illegal> play(Side side, Cell cell);

  // Makes a move that `check` has already allowed for the side to move, without checking it again.
  void place(Cell cell);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const std::vector<Cell>& moves() const { return moves_; }
  [[nodiscard]] int ply() const { return static_cast<int>(moves_.size()); }
  [[nodiscard]] Side turn() const { return side_after(ply()); }
  [[nodiscard]] Outcome outcome() const { return outcome_; }
  [[nodiscard]] std::optional<Side> at(Cell cell) const;

  // The whole winning run from end to end; empty unless a side has won.
  [[nodiscard]] std::vector<Cell> winning_line() const;

 private:
  bool count(Side side, Cell cell);

  Rules rules_;
  std::variant<TicTacToe, RunCounter> counter_;
  std::unordered_map<std::int64_t, Side> marks_;
  std::vector<Cell> moves_;
  Outcome outcome_ = Outcome::pending;
};

}  // namespace inarow
