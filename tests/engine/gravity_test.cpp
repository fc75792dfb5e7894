// Computer play under gravity: the board, the solver and its book, the levels, and the review.
#include <algorithm>
#include <cstdlib>
#include <random>
#include <set>
#include <unordered_map>

#include <doctest/doctest.h>

#include "engine/search/gravity/four_solver.hpp"
#include "engine/search/gravity/gravity_searcher.hpp"
#include "engine/search/gravity/plain_drops.hpp"
#include "tests/engine/dropping.hpp"
#include "tests/engine/playing.hpp"
#include "tests/engine/scanning.hpp"

namespace {

using namespace inarow;
using namespace inarow::search;
using namespace inarow::testing;

constexpr Rules falling(int rows, int cols, int k, Rule rule = Rule::freestyle) {
  return Rules{.k = k, .rule = rule, .gravity = true}.on_board(rows, cols);
}

// The first five are the solver's.
constexpr std::array small_rules{connect_four,
                                 falling(5, 5, 4),
                                 falling(7, 8, 4),
                                 falling(3, 9, 4),
                                 falling(15, 4, 4),
                                 falling(3, 3, 3),
                                 falling(4, 6, 3, Rule::exact),
                                 falling(6, 7, 4, Rule::exact),
                                 falling(6, 9, 5)};

// Random drops that give nothing away, until so many cells are free. It backs away from any end before that.
Game late_game(const Rules& rules, int free_cells, std::mt19937_64& random) {
  std::vector<Cell> moves;
  DropBoard board(rules, {});
  while (board.free_cells() > free_cells) {
    const std::vector<int> columns = sensible_drops(board, 0);
    const int col = columns[random() % columns.size()];
    if (!board.ends_game(col)) {
      moves.push_back(board.landing(col));
      board.drop(col);
      continue;
    }
    for (auto steps = 2 + 64 / (1 + random() % 32); steps > 0 && !moves.empty(); --steps, moves.pop_back()) {
      board.take_back(moves.back().col);
    }
  }
  return game_after(rules, moves);
}

// Tries every drop, with no pruning but at a win.
class EveryDrop {
 public:
  explicit EveryDrop(const Game& game) : board_(game.rules(), game.moves()) {}

  Outcome outcome() { return outcome_of(value(), board_.turn()); }
  Outcome outcome_after(Cell cell) { return outcome_of(value_of(cell.col), board_.turn()); }

 private:
  Value value_of(int col) {
    if (board_.wins_at(board_.turn(), board_.landing(col))) return Value::win;
    board_.drop(col);
    const Value theirs = board_.free_cells() == 0 ? Value::draw : value();
    board_.take_back(col);
    return opposite(theirs);
  }

  Value value() {
    if (const auto known = values_.find(board_.key()); known != values_.end()) return known->second;
    Value best = winning_drop(board_, board_.turn()) ? Value::win : Value::loss;
    for (int col = 0; col < board_.rules().cols() && best != Value::win; ++col) {
      if (board_.is_open(col)) best = std::max(best, value_of(col));
    }
    return values_[board_.key()] = best;
  }

  DropBoard board_;
  std::unordered_map<std::uint64_t, Value> values_;
};

std::filesystem::path pons_folder() {
  const char* folder = std::getenv("INAROW_RECORDS");
  return std::filesystem::path(folder != nullptr ? folder : "../shared/records") / "connect4";
}

Game played(GravitySearcher& searcher, Game game, Level x, Level o, std::uint64_t seed) {
  while (game.outcome() == Outcome::pending) {
    play(game,
         searcher.choose(game.rules(), game.moves(), game.turn() == Side::x ? x : o, nodes(8'000), seed));
  }
  return game;
}

TEST_CASE("gravity: the search's board agrees with the game, and its balance with the drops' worth") {
  std::mt19937_64 random(1);
  for (const Rules& rules : small_rules) {
    for (int round = 0; round < 10; ++round) {
      Game game(rules);
      DropBoard board(rules, {});
      while (game.outcome() == Outcome::pending) {
        const std::vector<int> columns = board.open_columns();
        const int col = columns[random() % columns.size()];
        const Side side = game.turn();
        const bool wins = board.wins_at(side, board.landing(col));
        const int balance = board.balance() + board.worth(side, board.landing(col));
        play(game, board.landing(col));
        board.drop(col);
        REQUIRE(wins == (game.outcome() == win_for(side)));
        REQUIRE(board.balance() == -balance);
        if (wins || game.outcome() == Outcome::draw) REQUIRE(board.has_live_window(side) == wins);
      }
    }
  }
}

TEST_CASE("gravity: late positions get the values, best moves and play that brute force gives") {
  std::mt19937_64 random(2);
  GravitySearcher searcher;
  std::set<Outcome> seen;
  for (const Rules& rules : small_rules) {
    for (int round = 0; round < 9; ++round) {
      const Game game = late_game(rules, 3 + round, random);
      EveryDrop truth(game);
      const Analysis analysis = searcher.analyse(rules, game.moves(), nodes(1'000'000));
      REQUIRE(analysis.value == truth.outcome());
      seen.insert(truth.outcome());
      REQUIRE_FALSE(analysis.best.empty());
      for (const Cell cell : game.legal_moves()) {
        const bool keeps = truth.outcome_after(cell) == truth.outcome();
        if (!keeps || FourBoard::fits(rules)) CHECK(among(analysis.best, cell) == keeps);
      }
      const Cell chosen = searcher.choose(rules, game.moves(), Level::hard, nodes(1'000'000), round);
      CHECK(truth.outcome_after(chosen) == truth.outcome());
      for (const Side side : {Side::x, Side::o}) {
        if (searcher.cannot_win(rules, game.moves(), side, nodes(1'000'000)))
          CHECK(truth.outcome() != win_for(side));
      }
      Game line = game;
      for (const Cell cell : analysis.line) play(line, cell);
      CHECK(line.ply() > game.ply());
    }
  }
  CHECK(seen.size() == 3);
}

TEST_CASE(
    "gravity: the solver agrees with brute force, even with a tiny table and after searches cut short") {
  std::mt19937_64 random(3);
  for (const Rules& rules : std::span(small_rules).first(5)) {
    FourSolver solver(rules, {.bucket_bits = BoundsTable::min_bucket_bits});
    for (int round = 0; round < 30; ++round) {
      const Game game = late_game(rules, 9 + round % 4, random);
      search::Verdict verdict;
      for (std::int64_t limit = 1; !verdict.value; limit *= 2) {
        BudgetTracker tracker(nodes(limit));
        verdict = solver.solve(solver.board().position_after(game.moves()), tracker);
      }
      REQUIRE(outcome_of(*verdict.value, game.turn()) == EveryDrop(game).outcome());
    }
  }
}

TEST_CASE("gravity: Pons' positions get their published values" * doctest::skip(!exists(pons_folder()))) {
  GravitySearcher searcher;
  for (const char* name : {"L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2"}) {
    const auto positions = read_pons_set(pons_folder(), name);
    REQUIRE(positions.size() >= 5);
    for (const auto& [game, value] : std::span(positions).first(5)) {
      CHECK(searcher.analyse(connect_four, game.moves(), nodes(100'000)).value == value);
    }
  }
}

TEST_CASE("gravity: the book has the known values of the first moves, with no time to search") {
  GravitySearcher searcher;
  const auto value_after = [&](std::string_view columns) {
    return searcher.analyse(connect_four, game_of_columns(columns).moves(), {}).value;
  };
  for (const char* columns : {"", "4"}) CHECK(value_after(columns) == Outcome::x);
  for (const char* columns : {"3", "5"}) CHECK(value_after(columns) == Outcome::draw);
  for (const char* columns : {"1", "2", "6", "7"}) CHECK(value_after(columns) == Outcome::o);
}

TEST_CASE("gravity: the book leads x to positions that a brief search wins without it") {
  std::mt19937_64 random(4);
  FourSolver solver(connect_four, {.bucket_bits = 14, .use_book = false});
  for (int round = 0; round < 100; ++round) {
    FourPosition position;
    DropBoard board(connect_four, {});
    while (const auto col = OpeningBook::instance().find(position).col) {
      board.drop(*col);
      const std::vector<int> answers = sensible_drops(board, 0);
      const int answer = answers[random() % answers.size()];
      board.drop(answer);
      position = solver.board().dropped(solver.board().dropped(position, *col), answer);
    }
    BudgetTracker tracker(nodes(20'000));
    REQUIRE(solver.solve(position, tracker).value == Value::win);
  }
}

TEST_CASE("gravity: moving first, hard wins Connect Four against every level") {
  GravitySearcher searcher;
  for (const Level level : levels) {
    CHECK(played(searcher, Game(connect_four), Level::hard, level, 5).outcome() == Outcome::x);
  }
}

TEST_CASE("gravity: every level moves legally on the largest and thinnest boards, even with no time") {
  GravitySearcher searcher;
  for (const Rules& rules : {falling(100, 100, 4), falling(100, 100, 100), falling(3, 100, 3, Rule::exact),
                             falling(100, 3, 50), falling(3, 15, 4), falling(3, 3, 3)}) {
    for (const char* columns : {"", "1112"}) {
      const Game game = game_of_columns(columns, rules);
      CHECK_FALSE(game.check(game.turn(), quick_drop(rules, game.moves(), 1)));
      for (const Level level : levels) {
        for (const Budget& budget : {Budget{}, nodes(2'000)}) {
          CHECK_FALSE(game.check(game.turn(), searcher.choose(rules, game.moves(), level, budget, 1)));
        }
      }
      CHECK_FALSE(game.check(game.turn(), searcher.analyse(rules, game.moves(), {}).line.at(0)));
      CHECK(std::ssize(searcher.review(rules, game.moves(), nodes(2'000))) == game.ply() + 1);
    }
  }
}

TEST_CASE("gravity: every level wins in one, and all but easy block and keep from under a threat") {
  GravitySearcher searcher;
  const auto column = [&](std::string_view columns, Level level, int seed) {
    return searcher.choose(connect_four, game_of_columns(columns).moves(), level, nodes(1'000), seed).col + 1;
  };
  for (const Level level : levels) {
    for (int seed = 0; seed < 5; ++seed) {
      CHECK(column("171717", level, seed) == 1);
      if (level == Level::easy) continue;
      CHECK(column("17171", level, seed) == 1);
      // o has three of the second row, and wins on top of a drop in the centre.
      CHECK(column("21317273", level, seed) != 4);
    }
  }
}

TEST_CASE("gravity: hard takes the quickest win, and the slowest loss") {
  GravitySearcher searcher;
  for (int seed = 0; seed < 3; ++seed) {
    CHECK(played(searcher, game_of_columns("4433"), Level::hard, Level::hard, seed).ply() == 7);
    // Anything but a drop beside x's pair loses by the seventh ply.
    const Cell answer =
        searcher.choose(connect_four, game_of_columns("443").moves(), Level::hard, nodes(8'000), seed);
    CHECK((answer == Cell{5, 1} || answer == Cell{5, 4}));
  }
}

TEST_CASE("gravity: a seed always gives the same game, and other seeds give others") {
  GravitySearcher searcher;
  for (const Level level : {Level::easy, Level::medium, Level::club}) {
    const auto moves = [&](int seed) {
      return played(searcher, Game(falling(5, 6, 4)), level, Level::club, seed).moves();
    };
    const std::vector<Cell> first = moves(0);
    CHECK(moves(0) == first);
    CHECK((moves(1) != first || moves(2) != first));
  }
}

TEST_CASE("gravity: a review names the move that lost, whatever the searcher did before") {
  GravitySearcher searcher;
  const Game blunder = played(searcher, game_of_columns("1"), Level::medium, Level::hard, 1);
  const std::vector<Review> used = searcher.review(connect_four, blunder.moves(), nodes(40'000));
  const std::vector<Review> fresh = GravitySearcher().review(connect_four, blunder.moves(), nodes(40'000));
  CHECK(used[0].value == Outcome::x);
  CHECK(used[0].best == std::vector<Cell>{{5, 3}});
  CHECK(used[1].value == Outcome::o);
  for (std::size_t ply = 0; ply < used.size(); ++ply) {
    CHECK((used[ply].value == fresh[ply].value && used[ply].best == fresh[ply].best));
  }
}

TEST_CASE("gravity: a review's values and best moves are those of brute force") {
  std::mt19937_64 random(7);
  GravitySearcher searcher;
  for (const Rules& rules : small_rules) {
    const Game start = late_game(rules, 10, random);
    const Game whole = played(searcher, start, Level::easy, Level::medium, 1);
    const std::vector<Review> reviews = searcher.review(rules, whole.moves(), nodes(30'000));
    CHECK(searcher.analyse(rules, whole.moves(), {}).value == whole.outcome());
    for (Game game = start; game.ply() < whole.ply(); game.place(whole.moves()[game.ply()])) {
      EveryDrop truth(game);
      CHECK(reviews[game.ply()].value == truth.outcome());
      for (const Cell cell : reviews[game.ply()].best) CHECK(truth.outcome_after(cell) == truth.outcome());
    }
  }
}

TEST_CASE("gravity: no move that a review says holds is refuted once it is played") {
  const Rules rules = falling(9, 9, 4);
  GravitySearcher searcher;
  const std::vector<Cell> holds =
      searcher.review(rules, game_of_columns("5541", rules).moves(), nodes(120'000))[3].holds;
  REQUIRE_FALSE(holds.empty());
  for (const Cell cell : holds) {
    Game game = game_of_columns("554", rules);
    play(game, cell);
    CHECK(searcher.review(rules, game.moves(), nodes(40'000)).back().value != Outcome::x);
  }
}

}  // namespace
