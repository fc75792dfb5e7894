// Another project's program, built against the installed engine alone.
#include <inarow/engine/game.hpp>
#include <inarow/engine/judge.hpp>
#include <inarow/engine/tic_tac_toe.hpp>

int main() {
  inarow::TicTacToe board(3);
  const bool undecided = board.move(0, 0, 2) == 0 && board.move(1, 1, 2) == 0;
  return undecided && board.move(2, 2, 2) == 2 ? 0 : 1;
}
