#include <doctest/doctest.h>

#include "engine/search/evaluation/window_scores.hpp"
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

TEST_CASE("a four that only delays the loss does not hold") {
  const Cells moves{{8, 7}, {7, 6}, {7, 8}, {9, 6}, {6, 7}, {5, 6}, {6, 8}, {6, 6}, {8, 6}, {4, 6}, {3, 6}};
  // The game ends before the four is blocked, or after.
  for (const int length : {10, 11}) {
    const auto reviews = Searcher().review(gomoku, std::span(moves).first(length), nodes(150'000));
    CHECK(reviews[9].holds.empty());
    for (const int ply : {8, 9, 10}) CHECK(reviews[ply].value == Outcome::x);
  }
}

// A game between players who look ahead a little or not at all.
Game careless_game(const Rules& rules, std::mt19937_64& random) {
  Searcher searcher;
  const Player careless = [&](const Game& game) {
    const Level level = random() % 2 == 0 ? Level::medium : Level::hard;
    return searcher.choose(rules, game.moves(), level, nodes(100), random());
  };
  return play_out(random_opening(rules, 3, 6, random), Side::x, careless, careless);
}

// The game with the opponent's block added, if the last move was a four.
std::optional<Game> after_forced_reply(const Game& game) {
  const auto block = WindowScores(game.rules(), game.moves()).win_in_one(other(game.turn()));
  if (!block || game.check(game.turn(), *block)) return std::nullopt;
  return after(game, *block);
}

struct Replays {
  std::vector<Review> review(const Game& game) {
    return searcher.review(game.rules(), game.moves(), nodes(30'000));
  }

  void check_holds(const Game& position, Cell cell) {
    const Outcome loss = win_for(other(position.turn()));
    const Game held = after(position, cell);
    ++holds;
    CHECK(review(held).back().value != loss);
    if (const auto blocked = after_forced_reply(held)) {
      ++fours;
      CHECK(review(*blocked).back().value != loss);
    }
  }

  Searcher searcher;
  int holds = 0;
  int fours = 0;
};

TEST_CASE_FIXTURE(Replays,
                  "a move that holds is legal, and is not refuted once played, nor after the forced reply") {
  std::mt19937_64 random(1);
  const std::array variants{Rules{9, 5}, Rules{10, 5, Rule::exact}, Rules{10, 5, Rule::renju},
                            Rules{.k = 5}.on_board(8, 12)};
  for (std::size_t round = 0; holds < 30 || fours < 2; ++round) {
    REQUIRE(round < 200);
    const Game game = careless_game(variants.at(round % variants.size()), random);
    const auto reviews = review(game);
    for (int ply = 0; ply < game.ply(); ++ply) {
      const Game position = game_after(game.rules(), std::span(game.moves()).first(ply));
      for (const Cell cell : reviews[ply].best) CHECK_FALSE(position.check(position.turn(), cell));
      for (const Cell cell : reviews[ply].holds) check_holds(position, cell);
    }
  }
}

TEST_CASE("a review depends neither on the clock nor on what the searcher did before") {
  std::mt19937_64 random(2);
  Searcher used;
  for (int round = 0; round < 3; ++round) {
    const Cells moves = careless_game(gomoku, random).moves();
    const auto first = Searcher().review(gomoku, moves, nodes(20'000));
    for (std::size_t ply = 0; ply < moves.size(); ply += 3)
      used.analyse(gomoku, std::span(moves).first(ply), nodes(3000));
    Budget slow = nodes(20'000);
    slow.now = [now = Budget::TimePoint{}]() mutable { return now += std::chrono::seconds(1); };
    CHECK(std::ranges::equal(first, used.review(gomoku, moves, slow), [](const Review& a, const Review& b) {
      return a.value == b.value && a.best == b.best && a.holds == b.holds;
    }));
  }
}

TEST_CASE("a review with its own budget proves the end, unless it is stopped") {
  std::atomic<bool> stop = false;
  const Rules rules{8, 5};
  const Cells moves{{0, 2}, {7, 0}, {0, 3}, {7, 7}, {0, 4}, {5, 0}};
  CHECK(Searcher().review(rules, moves, &stop).back().value == Outcome::x);
  stop = true;
  CHECK_FALSE(Searcher().review(rules, moves, &stop).back().value);
}

TEST_CASE("under renju x is lost when its only block is forbidden") {
  // The end of o's four would give x two open threes.
  const Cells moves = drawn({"", "", "", "", "", ".......x", ".......x", "..xoooo", "........x", ".........x",
                             "", "", "", "", "o"});
  const Rules renju{15, 5, Rule::renju};
  REQUIRE(game_after(renju, moves).check(Side::x, {7, 7}) == Illegal::forbidden);
  CHECK(Searcher().review(renju, moves, nodes(10'000)).back().value == Outcome::o);
  CHECK(Searcher().review(gomoku, moves, nodes(10'000)).back().value == Outcome::x);

  const Analysis analysis = Searcher().analyse(renju, moves, nodes(10'000));
  CHECK(analysis.value == Outcome::o);
  Game game = game_after(renju, moves);
  for (const Cell cell : analysis.line) play(game, cell);
  CHECK(game.outcome() == Outcome::o);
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
