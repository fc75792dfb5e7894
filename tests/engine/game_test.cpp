#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>

#include <doctest/doctest.h>

#include <inarow/engine/judge.hpp>

#include "tests/engine/playing.hpp"
#include "tests/engine/scanning.hpp"

namespace inarow::testing {
namespace {

using Cells = std::vector<Cell>;
using Tally = std::array<int, 4>;  // by Outcome

std::string letters_of(const Game& game) {
  std::string letters(9, 'b');
  for (const Cell cell : game.moves()) letters[game.rules().index(cell)] = name_of(*game.at(cell))[0];
  return letters;
}

// Counts the games below each position once, since walking them all takes long under the sanitizers.
struct TreeWalk {
  Tally games_from(const Game& game) {
    const std::string board = letters_of(game);
    if (const auto known = tallies.find(board); known != tallies.end()) return known->second;
    Tally tally{};
    if (game.outcome() != Outcome::pending) {
      endings[board] = game.outcome();
      ++tally[static_cast<int>(game.outcome())];
    } else {
      for (const Cell cell : free_cells(game)) {
        std::ranges::transform(tally, games_from(after(game, cell)), tally.begin(), std::plus{});
      }
    }
    return tallies[board] = tally;
  }

  std::map<std::string, Tally> tallies;
  std::map<std::string, Outcome> endings;
};

std::filesystem::path endgame_file() {
  const char* folder = std::getenv("INAROW_RECORDS");
  return std::filesystem::path(folder != nullptr ? folder : "../shared/records") / "uci/tic-tac-toe.data";
}

TEST_CASE("3×3 has 255,168 games through 5,478 positions") {
  TreeWalk walk;
  CHECK(walk.games_from(Game()) == Tally{0, 131'184, 77'904, 46'080});
  CHECK(walk.tallies.size() == 5'478);
}

TEST_CASE("the final 3×3 boards are those of the UCI endgame data" * doctest::skip(!exists(endgame_file()))) {
  std::map<std::string, bool> published;
  std::ifstream file(endgame_file());
  for (std::string line; std::getline(file, line);) {
    std::erase(line, ',');
    published[line.substr(0, 9)] = line.substr(9).starts_with("positive");
  }
  TreeWalk walk;
  walk.games_from(Game());
  std::map<std::string, bool> reached;
  for (const auto& [board, outcome] : walk.endings) reached[board] = outcome == Outcome::x;
  CHECK(published.size() == 958);
  CHECK(reached == published);
}

TEST_CASE("Game refuses an illegal move, names the cause and changes nothing") {
  for (const Rules rules : {Rules{3, 3}, Rules{4, 3}}) {
    Game game = game_after(rules, drawn({"xx", "oo"}));
    CHECK(game.play(Side::o, {2, 2}) == Illegal::wrong_turn);
    CHECK(game.play(Side::x, {1, 1}) == Illegal::cell_taken);
    CHECK(game.play(Side::x, {0, 0}) == Illegal::cell_taken);
    for (const Cell cell : Cells{{-1, 0}, {0, -1}, {rules.size, 0}, {0, rules.size}}) {
      CHECK(game.play(Side::x, cell) == Illegal::off_board);
    }
    CHECK(game.ply() == 4);
    CHECK(game.winning_line().empty());
    CHECK_FALSE(game.play(Side::x, {0, 2}));
    CHECK(game.outcome() == Outcome::x);
    CHECK(game.play(Side::o, {1, 2}) == Illegal::game_over);
  }
  CHECK_THROWS_AS(Game({3, 4}), std::out_of_range);
  CHECK_THROWS_AS(Game({0, 0}), std::out_of_range);
}

TEST_CASE("a win on the last free cell is a win, and a draw needs a full board") {
  CHECK(game_after({}, drawn({"xox", "oxo", "oxx"})).outcome() == Outcome::x);
  const Game hopeless = game_after({}, drawn({"xox", "xoo", "ox."}));
  CHECK(hopeless.outcome() == Outcome::pending);
  CHECK(after(hopeless, {2, 2}).outcome() == Outcome::draw);
  CHECK(after(hopeless, {2, 2}).winning_line().empty());
}

TEST_CASE("the winning line is the whole run, and under exact never an overline") {
  const Cells moves = drawn({"xx.x.", "..x.o", "o.x..", "o...o", ".o..."});
  CHECK(after(game_after({5, 3}, moves), {0, 2}).winning_line() == Cells{{0, 0}, {0, 1}, {0, 2}, {0, 3}});
  CHECK(after(game_after({5, 3, Rule::exact}, moves), {0, 2}).winning_line() ==
        Cells{{0, 2}, {1, 2}, {2, 2}});
  CHECK(after(game_after({5, 3, Rule::exact}, drawn({"xx.x", "", "o.o.o"})), {0, 2}).outcome() ==
        Outcome::pending);
  CHECK(game_after({}, drawn({"xxo", "xo.", "o.."})).winning_line() == Cells{{0, 2}, {1, 1}, {2, 0}});
}

TEST_CASE("judge gives A, B, Draw or Pending") {
  const auto verdict = [](const Cells& moves, Rules rules = {}) {
    const Judgement judgement = judge(moves, rules);
    CHECK_FALSE(judgement.illegal);
    return std::string(name_of(judgement.verdict));
  };
  CHECK(verdict({{0, 0}, {2, 0}, {1, 1}, {2, 1}, {2, 2}}) == "A");
  CHECK(verdict({{0, 0}, {1, 1}, {0, 1}, {0, 2}, {1, 0}, {2, 0}}) == "B");
  CHECK(verdict(drawn({"xox", "xoo", "oxx"})) == "Draw");
  CHECK(verdict({}) == "Pending");
  CHECK(verdict(drawn({"xxx", "oo"}), {4, 4}) == "Pending");
}

TEST_CASE("judge stops at an illegal move and describes the board before it") {
  const auto check = [](const Cells& moves, Verdict verdict, std::size_t number, Illegal cause) {
    const Judgement judgement = judge(moves);
    CHECK(judgement.verdict == verdict);
    REQUIRE(judgement.illegal);
    CHECK(judgement.illegal->number == number);
    CHECK(judgement.illegal->cause == cause);
  };
  check({{3, 0}}, Verdict::pending, 1, Illegal::off_board);
  check({{0, 0}, {0, 0}, {1, 1}}, Verdict::pending, 2, Illegal::cell_taken);
  check({{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}, {1, 2}}, Verdict::a, 6, Illegal::game_over);
}

}  // namespace
}  // namespace inarow::testing
