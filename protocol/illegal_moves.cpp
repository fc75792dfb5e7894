#include "protocol/illegal_moves.hpp"

#include <fmt/core.h>

namespace inarow {
namespace {

std::string off_board_advice(const Rules& rules) {
  if (rules.gravity) return fmt::format("Pick a col from 0 to {}, and leave out the row.", rules.cols() - 1);
  if (rules.is_square()) return fmt::format("Pick a row and a col from 0 to {}.", rules.size - 1);
  return fmt::format("Pick a row from 0 to {} and a col from 0 to {}.", rules.rows() - 1, rules.cols() - 1);
}

std::string_view in_brief(Illegal illegal) {
  switch (illegal) {
    case Illegal::off_board: return "off the board";
    case Illegal::cell_taken: return "on a taken cell";
    case Illegal::column_full: return "in a full column";
    case Illegal::wrong_row: return "on a cell where no mark would land";
    case Illegal::forbidden: return "on a forbidden point";
    case Illegal::wrong_turn: return "out of turn";
    case Illegal::game_over: break;
  }
  return "after the end of the game";
}

}  // namespace

Refusal game_over() { return {ErrorCode::game_over, "This game is over. Start another."}; }

Refusal not_your_turn(Side turn) {
  return {ErrorCode::not_your_turn, fmt::format("It is {}'s turn. Wait for their move.", name_of(turn))};
}

Refusal explain(Illegal illegal, const Game& game, Cell cell) {
  switch (illegal) {
    case Illegal::wrong_turn: return not_your_turn(game.turn());
    case Illegal::off_board:
      return {ErrorCode::off_board, "That is off the board. " + off_board_advice(game.rules())};
    case Illegal::cell_taken:
      return {ErrorCode::cell_taken, fmt::format("Row {}, col {} already holds an {}. Pick a free cell.",
                                                 cell.row, cell.col, name_of(game.at(cell).value()))};
    case Illegal::column_full:
      return {ErrorCode::column_full, fmt::format("Col {} is full. Pick another.", cell.col)};
    case Illegal::wrong_row:
      return {ErrorCode::wrong_row, fmt::format("A mark in col {} lands on row {}. Give that row, or none.",
                                                cell.col, game.landing_cell(cell.col).value().row)};
    case Illegal::forbidden:
      return {ErrorCode::forbidden_move,
              fmt::format("Row {}, col {} makes {}, which renju forbids x. Pick another cell.", cell.row,
                          cell.col, describe(game.foul_at(cell).value()))};
    case Illegal::game_over: break;
  }
  return game_over();
}

std::optional<std::string> play_all(Game& game, std::span<const Cell> moves) {
  for (const Cell cell : moves) {
    if (const auto illegal = game.play(game.turn(), cell)) {
      return fmt::format("move {} {}", game.ply() + 1, in_brief(*illegal));
    }
  }
  return std::nullopt;
}

}  // namespace inarow
