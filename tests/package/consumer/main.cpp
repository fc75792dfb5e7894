// Another project's program, which uses every header of the engine and nothing else of inarow.
#include <iostream>
#include <stdexcept>
#include <string_view>
#include <vector>

#include <inarow/engine/game.hpp>
#include <inarow/engine/judge.hpp>
#include <inarow/engine/renju.hpp>
#include <inarow/engine/rules.hpp>
#include <inarow/engine/run_counter.hpp>
#include <inarow/engine/swap2.hpp>
#include <inarow/engine/tic_tac_toe.hpp>

namespace {

using namespace inarow;

int failures = 0;

void expect(bool holds, std::string_view claim) {
  if (holds) return;
  std::cerr << "untrue: " << claim << '\n';
  ++failures;
}

bool is_out_of_range(auto call) {
  try {
    call();
  } catch (const std::out_of_range&) {
    return true;
  }
  return false;
}

void use_rules() {
  const Rules gomoku{.size = 15, .k = 5, .rule = Rule::exact};
  expect(gomoku.wins(5) && !gomoku.wins(6), "exactly five wins");
  expect(gomoku.contains({14, 14}) && !gomoku.contains({15, 0}), "the board ends at row 14");
  expect(rule_named("exact") == Rule::exact && !rule_named("chess"), "rules are found by name");
  expect(name_of(Rule::freestyle) == "freestyle" && name_of(other(Side::x)) == "o", "things have names");
  expect(is_out_of_range([] { Rules{.size = 3, .k = 4}.validate(); }), "k can't exceed the size");
}

void use_line_counter() {
  TicTacToe board(3);
  expect(board.move(0, 0, 2) == 0 && board.move(1, 1, 2) == 0, "two on a diagonal decide nothing");
  expect(board.move(2, 2, 2) == 2, "the third wins");
  expect(is_out_of_range([&] { board.move(3, 0, 1); }), "a move off the board throws");
}

// Plays columns 0, 1 and 3 of a row, then fills the gap.
bool four_wins_at_three_in_a_row(Rule rule) {
  RunCounter counter({.size = 9, .k = 3, .rule = rule});
  for (const int col : {0, 1, 3}) expect(!counter.move({4, col}, Side::x), "a run with a gap wins nothing");
  return counter.move({4, 2}, Side::x);
}

void use_run_counter() {
  expect(four_wins_at_three_in_a_row(Rule::freestyle), "a longer run wins under freestyle");
  expect(!four_wins_at_three_in_a_row(Rule::exact), "a longer run wins nothing under exact");
}

void use_game() {
  Game game({.size = 5, .k = 3});
  expect(!game.play(Side::x, {1, 1}), "x opens");
  expect(game.check(Side::x, {0, 0}) == Illegal::wrong_turn, "x can't move twice");
  expect(game.play(Side::o, {1, 1}) == Illegal::cell_taken, "a cell is taken once");
  expect(game.play(Side::o, {5, 0}) == Illegal::off_board, "a move is on the board");
  expect(game.ply() == 1 && game.turn() == Side::o, "refused moves change nothing");
  expect(game.outcome() == Outcome::pending && game.winning_line().empty(), "nobody has won yet");

  for (const Cell cell : {Cell{0, 4}, {3, 3}, {1, 4}, {2, 2}})
    expect(!game.play(game.turn(), cell), "play goes on");
  expect(game.outcome() == Outcome::x, "x wins");
  expect(game.winning_line() == std::vector<Cell>{{1, 1}, {2, 2}, {3, 3}}, "the line is the diagonal");
  expect(game.at({0, 4}) == Side::o && !game.at({0, 0}), "the board shows the marks");
  expect(game.moves().back() == Cell{2, 2} && game.rules().k == 3, "the game keeps its moves and rules");
  expect(game.play(Side::o, {0, 0}) == Illegal::game_over, "nobody moves after the end");
}

void use_judge() {
  using Moves = std::vector<Cell>;
  const Moves row_for_a{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}};
  const Moves row_for_b{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {2, 2}, {1, 2}};
  const Moves drawn{{0, 0}, {1, 1}, {2, 0}, {1, 0}, {1, 2}, {2, 1}, {0, 1}, {0, 2}, {2, 2}};
  expect(judge(row_for_a).verdict == Verdict::a && !judge(row_for_a).illegal, "A wins");
  expect(judge(row_for_b).verdict == Verdict::b, "B wins");
  expect(name_of(judge(drawn).verdict) == "Draw", "a full board is a draw");
  expect(judge(row_for_a, {.size = 4, .k = 4}).verdict == Verdict::pending, "three are too few for k = 4");

  const auto illegal = judge(Moves{{0, 0}, {1, 1}, {0, 0}}).illegal;
  expect(illegal && illegal->number == 3 && illegal->cause == Illegal::cell_taken,
         "the third move is illegal");
}

void use_variants() {
  Game connect_four(Rules{.k = 4, .gravity = true}.on_board(6, 7));
  expect(connect_four.landing_cell(3) == Cell{5, 3}, "a mark falls to the bottom");
  expect(connect_four.play(Side::x, {0, 3}) == Illegal::wrong_row, "no mark floats");
  expect(connect_four.legal_moves().size() == 7, "each column is a move");

  Game renju({.size = 15, .k = 5, .rule = Rule::renju});
  for (const Cell cell : {Cell{7, 5}, {0, 0}, {7, 6}, {0, 2}, {5, 7}, {0, 4}, {6, 7}, {0, 6}})
    renju.place(cell);
  expect(renju.foul_at({7, 7}) == Foul::double_three, "two open threes are a foul");

  Swap2 opening;
  expect(opening.phase(3) == Phase::choose && opening.changes_seats(Choice::x),
         "the second player may take x");
}

}  // namespace

int main() {
  use_rules();
  use_line_counter();
  use_run_counter();
  use_game();
  use_judge();
  use_variants();
  return failures == 0 ? 0 : 1;
}
