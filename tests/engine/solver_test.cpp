#include "engine/search/solvers/small_board_solver.hpp"

#include <map>

#include <doctest/doctest.h>

#include "tests/engine/playing.hpp"
#include "tests/engine/scanning.hpp"

namespace inarow::testing {
namespace {

using namespace search;

// Plain minimax through `Game`, sharing nothing with the solver.
class Minimax {
 public:
  Outcome value(const Game& game) {
    if (game.outcome() != Outcome::pending) return game.outcome();
    std::uint64_t key = 0;
    for (int ply = 0; ply < game.ply(); ++ply)
      key |= std::uint64_t{1} << (2 * game.rules().index(game.moves()[ply]) + ply % 2);
    if (const auto known = values_.find(key); known != values_.end()) return known->second;
    Outcome best = win_for(other(game.turn()));
    for (const Cell cell : free_cells(game)) {
      const Outcome reached = value(after(game, cell));
      if (reached != win_for(other(game.turn()))) best = reached;
      if (best == win_for(game.turn())) break;
    }
    return values_[key] = best;
  }

 private:
  std::map<std::uint64_t, Outcome> values_;
};

// Returns the number of games. Hard has no time at all, and several seeds to vary its choice.
int face_every_reply(const Game& game, Side hard, Searcher& searcher, Minimax& minimax, std::uint64_t seed) {
  if (game.outcome() != Outcome::pending) {
    REQUIRE(game.outcome() != win_for(other(hard)));
    return 1;
  }
  if (game.turn() == hard) {
    const Game next = after(game, searcher.choose(game.rules(), game.moves(), Level::hard, Budget{}, seed));
    REQUIRE(minimax.value(next) == minimax.value(game));
    return face_every_reply(next, hard, searcher, minimax, seed);
  }
  int games = 0;
  for (const Cell cell : free_cells(game))
    games += face_every_reply(after(game, cell), hard, searcher, minimax, seed);
  return games;
}

TEST_CASE("on 3×3 hard never loses or misses a win, against every sequence of replies") {
  Searcher searcher;
  Minimax minimax;
  for (const Side side : {Side::x, Side::o}) {
    for (std::uint64_t seed = 0; seed < 3; ++seed)
      CHECK(face_every_reply(Game(), side, searcher, minimax, seed) > 50);
  }
}

TEST_CASE("the solver gives the known values") {
  CHECK(SmallBoardSolver({3, 3}).solve({}).value == Outcome::draw);
  CHECK(SmallBoardSolver({4, 4}).solve({}).value == Outcome::draw);
  CHECK(SmallBoardSolver({4, 3}).solve({}).value == Outcome::x);
  CHECK_THROWS_AS(SmallBoardSolver({9, 5}), std::out_of_range);
}

TEST_CASE("on small boards, with no budget, reviews, draw offers and hard's moves agree with minimax") {
  std::mt19937_64 random(1);
  Searcher searcher;
  for (const Rules rules : {Rules{3, 3}, Rules{4, 3}, Rules{4, 3, Rule::exact}, Rules{4, 4},
                            Rules{.k = 3}.on_board(3, 4), Rules{.k = 4}.on_board(4, 3)}) {
    Minimax minimax;
    for (int round = 0; round < 12; ++round) {
      const int shorter_side = std::min(rules.rows(), rules.cols());
      const int stones = rules.size == 3 ? round % 7 : 4 * (shorter_side - 2) + round % 4;
      const Game game = random_opening(rules, stones, shorter_side, random);
      const Outcome value = minimax.value(game);
      std::vector<Cell> keeping = free_cells(game);
      std::erase_if(keeping, [&](Cell cell) { return minimax.value(after(game, cell)) != value; });

      const Review review = searcher.review(rules, game.moves(), Budget{}).back();
      CHECK(review.value == value);
      CHECK(review.best == keeping);
      CHECK(among(keeping, searcher.choose(rules, game.moves(), Level::hard, Budget{}, round)));
      for (const Side side : {Side::x, Side::o}) {
        CHECK(searcher.cannot_win(rules, game.moves(), side, Budget{}) == (value != win_for(side)));
      }
    }
  }
}

TEST_CASE("on 4×4 hard wins k = 3 in the fewest moves, and holds k = 4") {
  Searcher searcher;
  std::mt19937_64 random(1);
  const auto level = [&](Level chosen) -> Player {
    return [&, chosen](const Game& game) {
      return searcher.choose(game.rules(), game.moves(), chosen, Budget{}, random());
    };
  };
  for (const Level opponent : levels) {
    const Game won = play_out(Game({4, 3}), Side::x, level(Level::hard), level(opponent));
    CHECK(won.outcome() == Outcome::x);
    CHECK(won.ply() == 5);
    for (const Side side : {Side::x, Side::o}) {
      CHECK(points(play_out(Game({4, 4}), side, level(Level::hard), level(opponent)), side) >= 0.5);
    }
  }
}

}  // namespace
}  // namespace inarow::testing
