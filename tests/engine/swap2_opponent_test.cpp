#include <set>

#include <doctest/doctest.h>

#include "engine/search/solvers/small_board_solver.hpp"
#include "tests/engine/playing.hpp"

namespace inarow::testing {
namespace {

using namespace search;
using Cells = std::vector<Cell>;

struct Opener {
  void lay_up_to(int marks, Game& game, Level level, const Budget& budget) {
    while (game.ply() < marks) play(game, searcher.lay(game.rules(), game.moves(), level, budget, random()));
  }
  Choice choice(const Game& game, Level level, const Budget& budget = nodes(3000)) {
    return searcher.choose_side(game.rules(), game.moves(), level, budget, random());
  }

  Searcher searcher;
  std::mt19937_64 random{1};
};

TEST_CASE_FIXTURE(Opener, "every level lays five legal marks that leave a game to play, on any budget") {
  for (const Rules rules : {Rules{3, 3}, Rules{4, 3}, Rules{6, 3, Rule::exact}, Rules{15, 5, Rule::renju},
                            Rules{.k = 4}.on_board(3, 30), Rules{40, 40}}) {
    for (const Level level : levels) {
      for (const Budget& budget : {Budget{}, nodes(500)}) {
        Game game(rules);
        lay_up_to(5, game, level, budget);
        CHECK(game.outcome() == Outcome::pending);
        CHECK(choice(game, level, budget) != Choice::more);
      }
    }
  }
}

TEST_CASE_FIXTURE(Opener, "openings vary with the seed") {
  for (const Level level : levels) {
    std::set<std::int64_t> last_marks;
    for (int round = 0; round < 6; ++round) {
      Game game(gomoku);
      lay_up_to(3, game, level, nodes(500));
      last_marks.insert(gomoku.index(game.moves().back()));
    }
    CHECK(last_marks.size() >= 4);
  }
}

TEST_CASE_FIXTURE(Opener, "on 3×3 hard lays only draws, and asks for more only in a draw") {
  SmallBoardSolver solver({});
  int mores = 0;
  for (int round = 0; round < 40; ++round) {
    Game own;
    lay_up_to(3, own, Level::hard, Budget{});
    CHECK(solver.solve(own.moves()).value == Outcome::draw);

    Game game = random_opening({}, 3, 3, random);
    const Outcome value = solver.solve(game.moves()).value;
    const Choice chosen = choice(game, Level::hard, Budget{});
    if (value != Outcome::draw) CHECK(chosen == (value == Outcome::x ? Choice::x : Choice::o));
    if (chosen != Choice::more) continue;
    ++mores;
    lay_up_to(5, game, Level::hard, Budget{});
    CHECK(solver.solve(game.moves()).value == Outcome::draw);
  }
  CHECK(mores > 0);
}

TEST_CASE_FIXTURE(Opener, "every level but easy takes the side that plainly stands better") {
  for (const Level level : {Level::medium, Level::club, Level::expert, Level::hard}) {
    CHECK(choice(game_after(gomoku, Cells{{7, 7}, {0, 0}, {7, 8}}), level) == Choice::x);
    CHECK(choice(game_after(gomoku, Cells{{0, 0}, {7, 7}, {14, 14}}), level) == Choice::o);
    CHECK(choice(game_after(gomoku, Cells{{0, 0}, {7, 7}, {14, 14}, {7, 8}, {0, 14}}), level) == Choice::o);
  }
}

TEST_CASE_FIXTURE(Opener, "hard's openings are much more level than those laid without a search") {
  for (const int marks : {3, 5}) {
    const auto total_bias = [&](Level level) {
      double total = 0;
      for (int round = 0; round < 6; ++round) {
        Game game(gomoku);
        lay_up_to(marks, game, level, nodes(15'000));
        total += std::abs(Searcher().analyse(gomoku, game.moves(), nodes(5000)).score - 0.5);
      }
      return total;
    };
    CHECK(total_bias(Level::hard) < total_bias(Level::easy) / 2);
  }
}

}  // namespace
}  // namespace inarow::testing
