#include <map>
#include <set>
#include <tuple>

#include <doctest/doctest.h>

#include "engine/search/evaluation/window_scores.hpp"
#include "engine/search/levels/heuristic_moves.hpp"
#include "engine/search/solvers/small_board_solver.hpp"
#include "tests/engine/playing.hpp"
#include "tests/engine/scanning.hpp"

namespace inarow::testing {
namespace {

using namespace search;

struct Opponents {
  Player at(Level level, const Budget& budget = nodes(2000)) {
    return [this, level, budget](const Game& game) {
      return searcher.choose(game.rules(), game.moves(), level, budget, random());
    };
  }
  Player quick() {
    return [this](const Game& game) { return quick_move(game.rules(), game.moves(), random()); };
  }

  Searcher searcher;
  std::mt19937_64 random{1};
};

// Each side lacks only the last cell of a row, x the top one and o the bottom one. x is to move.
Game race(const Rules& rules) {
  Game game(rules);
  for (int col = 0; col < rules.k - 1; ++col) {
    play(game, {0, col});
    play(game, {rules.size - 1, col});
  }
  return game;
}

TEST_CASE_FIXTURE(Opponents, "every level takes a win in one, and all but easy block, even with no time") {
  for (const Rules rules :
       {Rules{3, 3}, Rules{4, 3, Rule::exact}, gomoku, Rules{20, 9, Rule::exact}, Rules{100, 100}}) {
    const Game both = race(rules);
    const Cell gap{0, rules.k - 1};
    const Game threatened = game_after(rules, std::span(both.moves()).first(both.ply() - 1));
    for (const Level level : levels) {
      CHECK(at(level, Budget{})(both) == gap);
      if (level != Level::easy) CHECK(at(level, Budget{})(threatened) == gap);
    }
    CHECK(quick()(both) == gap);
    CHECK(quick()(threatened) == gap);
  }
}

TEST_CASE_FIXTURE(Opponents, "under exact, an overline is not taken for a win") {
  const Game game = game_after({15, 5, Rule::exact}, drawn({"xxx.xx", "", "", "oooo...o"}));
  for (const Player& player : {at(Level::medium), at(Level::hard), quick()})
    CHECK(player(game) == Cell{3, 4});
}

TEST_CASE_FIXTURE(Opponents, "on a large board the quick move misses no win or block that has just arisen") {
  for (const Rules rules : {Rules{21, 4}, Rules{21, 5, Rule::exact}, Rules{22, 7}, Rules{21, 21}}) {
    for (int round = 0; round < 5; ++round) {
      for (Game game = random_opening(rules, round, 21, random); game.outcome() == Outcome::pending;) {
        const WindowScores whole_board(rules, game.moves());
        const Side side = game.turn();
        const Cell cell = quick()(game);
        if (whole_board.win_in_one(side)) {
          CHECK(after(game, cell).outcome() == win_for(side));
        } else if (whole_board.win_in_one(other(side))) {
          // Were the opponent to move now, this cell would win.
          std::vector<Cell> passed = game.moves();
          passed.push_back(free_cells(game).front() == cell ? free_cells(game).back()
                                                            : free_cells(game).front());
          CHECK(after(game_after(rules, passed), cell).outcome() == win_for(other(side)));
        }
        play(game, cell);
        if (game.outcome() != Outcome::pending) break;
        play(game, at(Level::medium)(game));
      }
    }
  }
}

TEST_CASE_FIXTURE(Opponents, "medium makes a fork, and stops one") {
  const std::vector<Cell> moves = drawn({
      "o.........o",
      "...........",
      "....x......",
      "....x......",
      ".....xx....",
      "...........",
      "...........",
      "...........",
      "...........",
      "o.........o",
  });
  CHECK(at(Level::medium)(game_after(gomoku, moves)) == Cell{4, 4});
  CHECK(at(Level::medium)(game_after(gomoku, std::span(moves).first(7))) == Cell{4, 4});
  const Game open_three = game_after(gomoku, drawn({"o.......o", "", "...xxx"}));
  CHECK(among({{2, 2}, {2, 6}}, at(Level::medium)(open_three)));
}

TEST_CASE_FIXTURE(Opponents, "easy overlooks a four at times") {
  const Game game = game_after(gomoku, drawn({"", "oxxxx", "", "..o.o"}));
  int blocks = 0;
  for (int round = 0; round < 40; ++round) blocks += at(Level::easy)(game) == Cell{1, 5} ? 1 : 0;
  CHECK(blocks > 0);
  CHECK(blocks < 30);
}

TEST_CASE_FIXTURE(Opponents, "each level varies its games, and a seed repeats them") {
  for (const Level level : levels) {
    for (const Rules rules : {Rules{3, 3}, gomoku}) {
      std::set<std::vector<std::int64_t>> openings;
      for (int round = 0; round < 8; ++round) {
        std::vector<std::int64_t> opening;
        for (Game game(rules); game.ply() < 4; opening.push_back(rules.index(game.moves().back())))
          play(game, at(level)(game));
        openings.insert(opening);
      }
      CHECK(openings.size() >= 4);
    }
    const std::vector<Cell> moves{{7, 7}, {6, 6}};
    CHECK(Searcher().choose(gomoku, moves, level, nodes(2000), 5) ==
          Searcher().choose(gomoku, moves, level, nodes(2000), 5));
  }
}

TEST_CASE_FIXTURE(Opponents, "each level beats the one below") {
  for (const auto& [stronger, weaker, at_least] : {std::tuple{Level::medium, Level::easy, 9},
                                                   {Level::club, Level::medium, 6},
                                                   {Level::expert, Level::club, 6},
                                                   {Level::hard, Level::medium, 9}}) {
    CAPTURE(name_of(stronger));
    double score = 0;
    for (int round = 0; round < 10; ++round) {
      const Side side = side_after(round);
      score += points(play_out(random_opening(gomoku, 2, 7, random), side, at(stronger), at(weaker)), side);
    }
    CHECK(score >= at_least);
  }
}

TEST_CASE_FIXTURE(Opponents,
                  "club and expert search as far whatever their budget, and whatever came before") {
  for (const Level level : {Level::club, Level::expert}) {
    for (int round = 0; round < 5; ++round) {
      const std::vector<Cell> moves = random_opening(gomoku, 6, 7, random).moves();
      Searcher unused;
      const Cell move = unused.choose(gomoku, moves, level, nodes(5000), 1);
      searcher.choose(gomoku, moves, Level::hard, nodes(5000), 1);
      const std::int64_t before = searcher.nodes_searched();
      CHECK(searcher.choose(gomoku, moves, level, nodes(1'000'000), 1) == move);
      CHECK(searcher.nodes_searched() - before == unused.nodes_searched());
    }
  }
}

TEST_CASE_FIXTURE(Opponents, "on solved boards each level from medium up errs less, and hard never") {
  for (const Rules rules : {Rules{3, 3}, Rules{4, 3}}) {
    SmallBoardSolver solver(rules);
    std::map<Level, int> errors;
    for (int round = 0; round < 300; ++round) {
      const Game game = random_opening(rules, 1 + round % 3, rules.size, random);
      const std::vector<Cell> strongest = solver.strongest_moves(game.moves());
      if (win_or_block(WindowScores(rules, game.moves()))) continue;
      for (const Level level : levels) errors[level] += among(strongest, at(level)(game)) ? 0 : 1;
    }
    CHECK(errors[Level::medium] > errors[Level::club]);
    CHECK(errors[Level::club] > errors[Level::expert]);
    CHECK(errors[Level::expert] > 0);
    CHECK(errors[Level::hard] == 0);
  }
}

TEST_CASE_FIXTURE(Opponents, "every level and the quick move play legal games of every variant") {
  const Rules connect_four = Rules{.k = 4, .gravity = true}.on_board(6, 7);
  for (const Rules rules :
       {Rules{8, 5, Rule::renju}, Rules{.k = 3}.on_board(3, 4), Rules{.k = 5}.on_board(4, 22),
        Rules{.size = 4, .k = 3, .gravity = true}, connect_four}) {
    for (const Level level : levels) {
      for (const Side side : {Side::x, Side::o})
        CHECK_NOTHROW(play_out(Game(rules), side, at(level, nodes(200)), quick()));
    }
  }
}

TEST_CASE("a move comes at once only without a search") {
  const Rules falling{.size = 4, .k = 3, .gravity = true};
  CHECK_FALSE(is_solved(falling));
  for (const Level level : levels) {
    CHECK(moves_at_once({4, 3}, level));
    CHECK(moves_at_once(gomoku, level) == (level <= Level::medium));
    CHECK(moves_at_once(falling, level) == (level <= Level::medium));
  }
}

TEST_CASE_FIXTURE(Opponents, "whole games are legal for every k and rule on small boards") {
  for (int size = 3; size <= 9; ++size) {
    for (int k = 3; k <= size; ++k) {
      for (const Rule rule : {Rule::freestyle, Rule::exact}) {
        const Game empty({size, k, rule});
        CHECK_NOTHROW(play_out(empty, side_after(k), at(Level::hard, nodes(200)), at(Level::medium)));
        CHECK_NOTHROW(play_out(empty, side_after(k), at(Level::easy), quick()));
      }
    }
  }
}

TEST_CASE_FIXTURE(Opponents, "moves are legal on large boards, from empty to one free cell") {
  for (const int size : {31, 100}) {
    for (const int k : {3, 5, 6, 7, 30, size}) {
      const Rules rules{size, k, k % 2 == 0 ? Rule::freestyle : Rule::exact};
      // Pairs of like stones, shifted on each row, fill the board with no three in a line.
      std::array<std::vector<Cell>, 2> stones;
      for (const Cell cell : shuffled_cells(size, random))
        stones.at((cell.col / 2 + cell.row) % 2).push_back(cell);
      Game game(rules);
      for (const int ply : {0, 1, 30, size * size / 2, size * size - 1}) {
        while (game.ply() < ply) play(game, stones.at(game.ply() % 2).at(game.ply() / 2));
        for (const Player& player :
             {at(Level::easy), at(Level::medium), at(Level::hard, nodes(100)), quick()}) {
          CHECK_FALSE(game.check(game.turn(), player(game)));
        }
      }
    }
  }
}

TEST_CASE("a large board is given up only by a side with no line left") {
  Searcher searcher;
  const std::vector<Cell> moves = drawn({"xo.x.", "o.x.o", ".o.ox", "..xo.", "xxo.x"});
  for (const Side side : {Side::x, Side::o}) CHECK_FALSE(searcher.cannot_win(gomoku, moves, side, Budget{}));
  CHECK(searcher.cannot_win({5, 5}, moves, Side::o, Budget{}));
}

}  // namespace
}  // namespace inarow::testing
