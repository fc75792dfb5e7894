// One game under its rules: turns, occupancy, the draw and the winning line, on top of a counter.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <variant>
#include <vector>

#include <inarow/engine/renju.hpp>
#include <inarow/engine/rules.hpp>
#include <inarow/engine/run_counter.hpp>
#include <inarow/engine/tic_tac_toe.hpp>

namespace inarow {

// Why a move is refused, in the order checked. Under gravity the two after `cell_taken` stand in its place.
enum class Illegal : std::uint8_t {
  game_over,
  wrong_turn,
  off_board,
  cell_taken,
  column_full,
  wrong_row,
  forbidden
};

// The game is drawn when the side to move has no legal move: the board is full, or x has only fouls left.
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

  // Row by row; empty once the game is over. Its cost grows with the board.
  [[nodiscard]] std::vector<Cell> legal_moves() const;

  // Where a mark dropped in this column lands. Nothing without gravity, or if it is full or off the board.
  [[nodiscard]] std::optional<Cell> landing_cell(int col) const;

  // Under renju with x to move: the foul that this free cell would be, and all such cells, row by row.
  [[nodiscard]] std::optional<Foul> foul_at(Cell cell) const;
  [[nodiscard]] std::vector<Cell> forbidden_cells() const;

  // The whole winning run from end to end; empty unless a side has won.
  [[nodiscard]] std::vector<Cell> winning_line() const;

 private:
  bool count(Side side, Cell cell);
  bool has_legal_move();
  [[nodiscard]] bool can_foul() const { return rules_.rule == Rule::renju && turn() == Side::x; }

  Rules rules_;
  std::variant<TicTacToe, RunCounter> counter_;
  std::unordered_map<std::int64_t, Side, IndexHash> marks_;
  std::vector<Cell> moves_;
  std::vector<int> column_heights_;  // under gravity
  Cell last_found_legal_;            // under renju
  Outcome outcome_ = Outcome::pending;
};

}  // namespace inarow
