#include <doctest/doctest.h>

#include "engine/search/solvers/small_board_solver.hpp"
#include "tests/engine/playing.hpp"
#include "tests/engine/scanning.hpp"

namespace inarow::testing {
namespace {

using namespace search;
using Cells = std::vector<Cell>;

// o plays in the corners while x builds a row.
const Cells ignored_three{{7, 6}, {0, 0}, {7, 7}, {0, 14}, {7, 8}, {14, 0}, {7, 9}, {7, 10}, {7, 5}};

TEST_CASE("a 3×3 review shows the move that lost and the one that held") {
  const Cells moves{{0, 0}, {0, 1}, {1, 1}, {2, 2}, {2, 0}, {1, 0}, {0, 2}};
  const auto reviews = Searcher().review({}, moves, Budget{});
  REQUIRE(reviews.size() == 8);
  for (std::size_t ply = 0; ply < reviews.size(); ++ply)
    CHECK(reviews[ply].value == (ply < 2 ? Outcome::draw : Outcome::x));
  CHECK(reviews[0].best.size() == 9);
  CHECK(reviews[1].best == Cells{{1, 1}});
  CHECK(reviews[7].best.empty());
}

TEST_CASE("a large board's review proves the end, and leaves the opening unknown") {
  const auto reviews = Searcher().review(gomoku, ignored_three, nodes(300'000));
  REQUIRE(reviews.size() == 10);
  CHECK_FALSE(reviews[0].value);
  CHECK(reviews[0].best.empty());
  CHECK(reviews[0].holds.empty());
  for (const int ply : {6, 7, 8, 9}) {
    CHECK(reviews[ply].value == Outcome::x);
    CHECK(reviews[ply].holds.empty());
  }
  CHECK(among(reviews[6].best, {7, 9}));
  CHECK(reviews[8].best == Cells{{7, 5}});
}

TEST_CASE("the move that lost a large game comes with those that would have held") {
  const Cells moves{{0, 3}, {7, 7}, {0, 4}, {14, 0}, {0, 5}, {14, 14}, {0, 6}, {0, 7}, {0, 2}};
  const auto reviews = Searcher().review(gomoku, moves, nodes(300'000));
  CHECK_FALSE(reviews[5].value);
  CHECK(reviews[6].value == Outcome::x);
  CHECK(std::ranges::is_permutation(reviews[5].holds, Cells{{0, 2}, {0, 6}}));
  CHECK(reviews[4].holds.empty());
}

TEST_CASE("a resigned position is proven lost only if it is") {
  Searcher searcher;
  CHECK(searcher.review(gomoku, std::span(ignored_three).first(7), nodes(10'000)).back().value == Outcome::x);
  CHECK_FALSE(searcher.review(gomoku, std::span(ignored_three).first(2), nodes(10'000)).back().value);
  CHECK(searcher.review(gomoku, {}, nodes(10'000)).size() == 1);
}

TEST_CASE("with no budget a large review knows only the result and the winning move") {
  const auto reviews = Searcher().review(gomoku, ignored_three, Budget{});
  for (std::size_t ply = 0; ply < reviews.size(); ++ply) CHECK(reviews[ply].value.has_value() == (ply >= 8));
}

TEST_CASE("every value and best move that a review gives on 5×5 is the exact solver's") {
  std::mt19937_64 random(1);
  Searcher searcher;
  const Player careless = [&](const Game& game) {
    return searcher.choose(game.rules(), game.moves(), random() % 4 == 0 ? Level::easy : Level::medium,
                           Budget{}, random());
  };
  int wins = 0;
  int losses = 0;
  int draws = 0;
  for (const Rules rules : {Rules{5, 4}, Rules{5, 4, Rule::exact}, Rules{5, 3, Rule::exact}}) {
    SmallBoardSolver solver(rules);
    for (int round = 0; round < 8; ++round) {
      const Game game = play_out(random_opening(rules, 4, 5, random), Side::x, careless, careless);
      const auto reviews = searcher.review(rules, game.moves(), nodes(20'000));
      CHECK(reviews.back().value == game.outcome());
      for (int ply = 4; ply < game.ply(); ++ply) {
        if (!reviews[ply].value) continue;
        const Solution exact = solver.solve(std::span(game.moves()).first(ply));
        CHECK(reviews[ply].value == exact.value);
        CHECK_FALSE(reviews[ply].best.empty());
        for (const Cell cell : reviews[ply].best) CHECK(among(exact.best, cell));
        ++(exact.value == Outcome::draw ? draws : (exact.value == win_for(side_after(ply)) ? wins : losses));
      }
    }
  }
  CHECK(std::min({wins, losses, draws}) >= 5);
}

}  // namespace
}  // namespace inarow::testing
