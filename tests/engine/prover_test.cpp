#include <doctest/doctest.h>

#include "engine/search/solvers/small_board_solver.hpp"
#include "tests/engine/playing.hpp"
#include "tests/engine/scanning.hpp"

namespace inarow::testing {
namespace {

using namespace search;

// Random stones, but never a four, so that a win takes some finding.
Game quiet_position(const Rules& rules, int stones, int spread, std::mt19937_64& random) {
  static Board board;
  board.set_up(rules, {});
  Game game(rules);
  for (const Cell cell : shuffled_cells(spread, random)) {
    if (game.ply() == stones) break;
    if (board.threat(board.grid().point_of(cell), game.turn()) >= Threat::four) continue;
    board.place(board.grid().point_of(cell), game.turn());
    play(game, cell);
  }
  return game;
}

TEST_CASE("every proof on a small board is a win by the exact solver") {
  std::mt19937_64 random(1);
  WinFinder finder;
  for (const Rule rule : {Rule::freestyle, Rule::exact}) {
    for (const auto [size, k, stones] : {std::array{4, 3, 2}, {5, 3, 4}, {5, 4, 8}, {6, 4, 16}, {7, 5, 30}}) {
      const Rules rules{size, k, rule};
      SmallBoardSolver solver(rules);
      int proofs = 0;
      for (int round = 0; round < 150; ++round) {
        const Game game = quiet_position(rules, stones + round % 4, size, random);
        const auto move = finder.find(game, nodes(3000));
        if (!move) continue;
        ++proofs;
        REQUIRE(solver.can_force_win(after(game, *move).moves(), game.turn()));
      }
      CAPTURE(size);
      CHECK(proofs >= 3);
    }
  }
}

TEST_CASE("proofs on larger boards win against hard, and survive any first reply") {
  std::mt19937_64 random(1);
  WinFinder finder;
  Searcher searcher;
  const Player defender = [&](const Game& game) {
    return searcher.choose(game.rules(), game.moves(), Level::hard, nodes(1000), 1);
  };
  for (const Rules rules : {Rules{11, 5}, Rules{11, 5, Rule::exact}, Rules{12, 6}}) {
    for (int proofs = 0, round = 0; proofs < 8; ++round) {
      REQUIRE(round < 1000);
      const Game game = quiet_position(rules, 20 + round % 20, 9, random);
      const auto move = finder.find(game, nodes(3000));
      if (!move) continue;
      ++proofs;
      CHECK(finder.wins_against(game, defender, nodes(1'000'000)));
      const Game attacked = after(game, *move);
      for (const Cell reply : free_cells(attacked)) {
        const Game defended = after(attacked, reply);
        REQUIRE((defended.outcome() == Outcome::pending && finder.find(defended, nodes(1'000'000))));
      }
    }
  }
}

// x can make a four and an open three at row 4, column 4, and o must block beside it.
TEST_CASE("a four and a three win, unless the block makes a counter-four") {
  const std::vector<Cell> moves = drawn({
      "........",
      "........",
      "....x...",
      "....x...",
      "oxxx....",
      ".....o..",
      ".....o..",
      "........",
      "o......o",
  });
  WinFinder finder;
  CHECK(finder.find(game_after({9, 5}, moves), nodes(10'000)) == Cell{4, 4});

  std::vector<Cell> countered = moves;
  countered.back() = {7, 5};
  CHECK(finder.find(game_after({9, 5}, countered), nodes(10'000)) != Cell{4, 4});
}

TEST_CASE("a four that could only become an overline is no threat under exact") {
  const std::vector<Cell> moves = drawn({"x..xxx..x", "", "", "", "", "", "o...o...o", "", "..o...o.."});
  WinFinder finder;
  CHECK(finder.find(game_after({9, 5}, moves), nodes(10'000)));
  CHECK_FALSE(finder.find(game_after({9, 5, Rule::exact}, moves), nodes(10'000)));
}

}  // namespace
}  // namespace inarow::testing
