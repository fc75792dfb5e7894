#include <doctest/doctest.h>

#include "tests/engine/playing.hpp"
#include "tests/engine/scanning.hpp"

namespace inarow::testing {
namespace {

using namespace search;
using Cells = std::vector<Cell>;

Game after_line(Game game, const Analysis& analysis) {
  for (const Cell cell : analysis.line) play(game, cell);
  return game;
}

TEST_CASE("a solved board's analysis is exact, and its line goes to the end, even with no time") {
  const Analysis level = Searcher().analyse({}, Cells{{0, 0}}, Budget{});
  CHECK(level.value == Outcome::draw);
  CHECK(level.score == 0.5);
  CHECK(level.best == Cells{{1, 1}});
  CHECK(level.line.size() == 8);

  const Game game = game_after({}, Cells{{0, 0}, {0, 1}});
  const Analysis won = Searcher().analyse({}, game.moves(), Budget{});
  CHECK(won.value == Outcome::x);
  CHECK(won.score == 1);
  CHECK(after_line(game, won).outcome() == Outcome::x);
}

TEST_CASE("a proven win or loss scores all or nothing, and its line shows it") {
  const Cells moves{{0, 0}, {7, 6}, {0, 14}, {7, 7}, {14, 0}, {7, 8}, {14, 14}, {7, 9}};
  for (const int length : {7, 8}) {
    const Game game = game_after(gomoku, std::span(moves).first(length));
    const Analysis analysis = Searcher().analyse(gomoku, game.moves(), nodes(10'000));
    CHECK(analysis.value == Outcome::o);
    CHECK(analysis.score == 0);
    CHECK(after_line(game, analysis).outcome() == Outcome::o);
  }
}

TEST_CASE("an unproven position's score leans to the side that stands better") {
  const Analysis for_x = Searcher().analyse(gomoku, Cells{{7, 7}, {0, 0}}, nodes(10'000));
  const Analysis for_o = Searcher().analyse(gomoku, Cells{{0, 0}, {7, 7}, {14, 14}}, nodes(10'000));
  CHECK(for_x.score > 0.6);
  CHECK(for_o.score < 0.4);
  CHECK_FALSE(for_x.value);
  CHECK(for_x.line.size() > 2);
}

void check_fits(const Analysis& analysis, const Game& game) {
  CHECK(analysis.line.empty() == (game.outcome() != Outcome::pending));
  CHECK_NOTHROW(after_line(game, analysis));
  for (const Cell cell : analysis.best) CHECK_FALSE(game.check(game.turn(), cell));
  if (game.outcome() != Outcome::pending) CHECK(analysis.value == game.outcome());
  if (!analysis.value) {
    CHECK(analysis.best.empty());
    CHECK((analysis.score > 0 && analysis.score < 1));
    return;
  }
  CHECK(analysis.score == (analysis.value == Outcome::draw ? 0.5 : (analysis.value == Outcome::x ? 1 : 0)));
  if (!analysis.line.empty()) CHECK(among(analysis.best, analysis.line.front()));
}

TEST_CASE("every position of a game gets a legal line and a score that fits its value, on any budget") {
  std::mt19937_64 random(1);
  Searcher searcher;
  for (const Rules rules : {Rules{4, 4}, Rules{5, 5}, Rules{7, 4, Rule::exact}, Rules{8, 5, Rule::renju},
                            Rules{.k = 4}.on_board(3, 9), Rules{40, 5}}) {
    for (Game game(rules);;
         play(game, searcher.choose(rules, game.moves(), random() % 3 == 0 ? Level::easy : Level::medium,
                                    nodes(1), random()))) {
      for (const Budget& budget : {Budget{}, nodes(1000)})
        check_fits(searcher.analyse(rules, game.moves(), budget), game);
      if (game.outcome() != Outcome::pending) break;
    }
  }
}

}  // namespace
}  // namespace inarow::testing
