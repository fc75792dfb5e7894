#include <cstdlib>
#include <stdexcept>

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <inarow/engine/run_counter.hpp>
#include <inarow/engine/tic_tac_toe.hpp>

#include "tests/engine/scanning.hpp"

namespace inarow::testing {
namespace {

template <typename Property>
void holds_always(Property property) {
  // A fixed seed, unless the caller sets another.
  setenv("RC_PARAMS", "seed=1 max_success=400", 0);
  CHECK(rc::check(property));
}

int any_from(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

// Fills the whole board, past any win. One side may get most of the cells, so that long runs are common.
template <typename Wins>
void agrees_with_scan(const Rules& rules, Wins wins) {
  std::mt19937_64 random(any_from(0, 1'000'000));
  const unsigned x_share = any_from(0, 10);
  ScannedBoard board(rules);
  for (const Cell cell : shuffled_cells(rules.size, random)) {
    const Side side = random() % 10 < x_share ? Side::x : Side::o;
    board.mark(cell, side);
    RC_ASSERT(wins(cell, side) == board.wins(cell, side));
  }
}

TEST_CASE("TicTacToe plays the classic example") {
  TicTacToe game(3);
  const std::vector results{game.move(0, 0, 1), game.move(0, 2, 2), game.move(2, 2, 1), game.move(1, 1, 2),
                            game.move(2, 0, 1), game.move(1, 0, 2), game.move(2, 1, 1)};
  CHECK(results == std::vector{0, 0, 0, 0, 0, 0, 1});
}

TEST_CASE("TicTacToe takes sizes from 1 to 10,000,000") {
  CHECK(TicTacToe(1).move(0, 0, 2) == 2);
  for (const int size : {0, -1, max_board_size + 1}) CHECK_THROWS_AS(TicTacToe{size}, std::out_of_range);

  TicTacToe largest(max_board_size);
  int row = 0;
  while (row < max_board_size && largest.move(row, max_board_size - 1 - row, 2) == 0) ++row;
  CHECK(row == max_board_size - 1);
}

TEST_CASE("TicTacToe throws for a cell or player out of range, and counts nothing") {
  TicTacToe game(2);
  for (const auto [row, col, player] : std::vector<std::array<int, 3>>{
           {-1, 0, 1}, {0, -1, 1}, {2, 0, 1}, {0, 2, 1}, {0, 0, 0}, {0, 0, 3}, {0, 0, -1}}) {
    CHECK_THROWS_AS(game.move(row, col, player), std::out_of_range);
  }
  CHECK(game.move(0, 0, 1) == 0);
  CHECK(game.move(0, 1, 1) == 1);
}

TEST_CASE("RunCounter throws for bad rules and for a cell off the board") {
  for (const Rules rules : {Rules{0, 0}, Rules{5, 0}, Rules{5, 6}, Rules{max_board_size + 1, 5}}) {
    CHECK_THROWS_AS(RunCounter{rules}, std::out_of_range);
  }
  RunCounter counter({5, 3});
  CHECK_THROWS_AS(counter.move({5, 0}, Side::x), std::out_of_range);
  CHECK_THROWS_AS(counter.move({0, -1}, Side::x), std::out_of_range);
}

TEST_CASE("RunCounter counts in the far corner of the largest board") {
  RunCounter counter({max_board_size, 3});
  CHECK_FALSE(counter.move({max_board_size - 1, max_board_size - 1}, Side::o));
  CHECK_FALSE(counter.move({max_board_size - 3, max_board_size - 3}, Side::o));
  CHECK(counter.move({max_board_size - 2, max_board_size - 2}, Side::o));
}

TEST_CASE("TicTacToe agrees with a scan") {
  holds_always([] {
    const int size = any_from(1, 9);
    TicTacToe sums(size);
    agrees_with_scan({size, size}, [&](Cell cell, Side side) {
      const int player = side == Side::x ? 1 : 2;
      const int winner = sums.move(cell.row, cell.col, player);
      RC_ASSERT(winner == 0 || winner == player);
      return winner != 0;
    });
  });
}

TEST_CASE("RunCounter agrees with a scan, for every k and both rules") {
  holds_always([] {
    const int size = any_from(1, 12);
    const Rules rules{size, any_from(1, size), static_cast<Rule>(any_from(0, 1))};
    RunCounter runs(rules);
    agrees_with_scan(rules, [&](Cell cell, Side side) { return runs.move(cell, side); });
  });
}

}  // namespace
}  // namespace inarow::testing
