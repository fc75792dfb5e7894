// Holds `Game`, `judge` and `renju_foul` to the brute-force referee, in seeded random games of every variant.
#include <map>
#include <random>

#include <doctest/doctest.h>

#include <inarow/engine/judge.hpp>

#include "tests/engine/referee.hpp"

namespace inarow::testing {
namespace {

using Cells = std::vector<Cell>;

int any_from(int least, int most, std::mt19937& random) {
  return least + static_cast<int>(random() % static_cast<unsigned>(most - least + 1));
}

// One random game, played by the engine and the referee side by side.
class Duel {
 public:
  Duel(int rows, int cols, const Rules& rules, std::mt19937& random)
      : game_(rules.on_board(rows, cols)), referee_(rows, cols, rules), random_(random) {}

  // Wins are put off for so many moves, if they can be, which crowds the board.
  void play_out(int patience) {
    for (Cells legal = compare_cells(); !legal.empty(); legal = compare_cells()) {
      REQUIRE(game_.outcome() == Outcome::pending);
      REQUIRE(game_.winning_line().empty());
      std::shuffle(legal.begin(), legal.end(), random_);
      const auto quiet = std::ranges::find_if(legal, [&](Cell cell) { return is_quiet(cell); });
      if (play(game_.ply() < patience && quiet != legal.end() ? *quiet : legal.front())) return check_end();
    }
    REQUIRE(game_.outcome() == Outcome::draw);
    REQUIRE(game_.winning_line().empty());
    REQUIRE(judge(game_.moves(), game_.rules()).verdict == Verdict::draw);
    check_end();
  }

  [[nodiscard]] const Game& game() const { return game_; }

 private:
  [[nodiscard]] char mark() const { return game_.moves().size() % 2 == 0 ? 'x' : 'o'; }

  // It wins nothing, and leaves x's forbidden points free.
  bool is_quiet(Cell cell) {
    return referee_.winning_runs(cell, mark()).empty() && !referee_.refusal(cell, 'x');
  }

  // Gives the legal moves.
  Cells compare_cells() {
    INFO(mark(), " to move, k ", game_.rules().k, referee_.picture());
    Cells legal;
    Cells forbidden;
    Cells disputed;
    for (const Cell cell : referee_.cells()) {
      const auto refusal = referee_.refusal(cell, mark());
      if (!refusal) legal.push_back(cell);
      if (refusal == Illegal::forbidden) forbidden.push_back(cell);
      if (refusal != game_.check(game_.turn(), cell)) disputed.push_back(cell);
    }
    REQUIRE(game_.legal_moves() == legal);
    if (legal.empty()) return legal;
    REQUIRE(disputed.empty());
    REQUIRE(game_.forbidden_cells() == forbidden);
    if (!forbidden.empty()) check_foul(forbidden.at(random_() % forbidden.size()), legal.front());
    check_columns(legal);
    for (const Cell cell : Cells{{-1, 0}, {0, -1}, {game_.rules().rows(), 0}, {0, game_.rules().cols()}}) {
      REQUIRE(game_.play(game_.turn(), cell) == Illegal::off_board);
    }
    return legal;
  }

  void check_columns(const Cells& legal) {
    for (int col = -1; col <= game_.rules().cols(); ++col) {
      const auto found = std::ranges::find(legal, col, &Cell::col);
      const bool lands = game_.rules().gravity && found != legal.end();
      REQUIRE(game_.landing_cell(col) == (lands ? std::optional(*found) : std::nullopt));
    }
  }

  // A game refuses a foul. In a record it loses, and nothing may follow it.
  void check_foul(Cell foul, Cell next) {
    REQUIRE(game_.foul_at(foul) == referee_.foul(foul));
    REQUIRE(game_.play(Side::x, foul) == Illegal::forbidden);
    Cells moves = game_.moves();
    moves.push_back(foul);
    const Judgement lost = judge(moves, game_.rules());
    REQUIRE((lost.verdict == Verdict::b && !lost.illegal));
    moves.push_back(next);
    REQUIRE(judge(moves, game_.rules()).illegal.value().number == moves.size());
  }

  // Whether the move wins.
  bool play(Cell cell) {
    const bool by_x = mark() == 'x';
    const std::vector<Cells> runs = referee_.winning_runs(cell, mark());
    referee_.put(cell, mark());
    REQUIRE_FALSE(game_.play(game_.turn(), cell));
    if (runs.empty()) return false;
    INFO(referee_.picture());
    REQUIRE(game_.outcome() == (by_x ? Outcome::x : Outcome::o));
    REQUIRE(std::ranges::count(runs, game_.winning_line()) > 0);
    REQUIRE(judge(game_.moves(), game_.rules()).verdict == (by_x ? Verdict::a : Verdict::b));
    return true;
  }

  void check_end() {
    REQUIRE(game_.legal_moves().empty());
    REQUIRE(game_.play(game_.turn(), {0, 0}) == Illegal::game_over);
  }

  Game game_;
  Referee referee_;
  std::mt19937& random_;
};

TEST_CASE("Game agrees with the referee on any rectangle, with and without gravity") {
  std::mt19937 random(1);
  std::map<Outcome, int> outcomes;
  for (int round = 0; round < 200; ++round) {
    const int rows = any_from(1, 7, random);
    const int cols = any_from(1, 7, random);
    const Rules rules{.k = any_from(1, std::max(rows, cols), random),
                      .rule = round % 2 == 0 ? Rule::freestyle : Rule::exact,
                      .gravity = round % 4 < 2};
    Duel duel(rows, cols, rules, random);
    duel.play_out(any_from(0, rows * cols, random));
    ++outcomes[duel.game().outcome()];
  }
  CHECK(outcomes.size() == 3);
}

TEST_CASE("Game agrees with the referee on crowded renju boards, down to x having only fouls left") {
  std::mt19937 random(2);
  std::map<Outcome, int> outcomes;
  int stalemates = 0;
  for (int round = 0; round < 24 || stalemates == 0; ++round) {
    REQUIRE(round < 500);
    const int size = any_from(5, 9, random);
    Duel duel(size, size, {.k = 5, .rule = Rule::renju}, random);
    duel.play_out(round % 3 == 0 ? size * size / 2 : size * size);
    ++outcomes[duel.game().outcome()];
    if (duel.game().outcome() == Outcome::draw && duel.game().ply() < size * size) ++stalemates;
  }
  CHECK(outcomes.size() == 3);
}

// Real games seldom have so many x and so few o, which is what makes threes depend on one another.
TEST_CASE("renju_foul agrees with the referee on boards full of x") {
  constexpr int size = 11;
  std::mt19937 random(3);
  std::map<std::optional<Foul>, int> seen;
  int false_threes = 0;
  for (int round = 0; round < 250; ++round) {
    Referee referee(size, size, {.k = 5, .rule = Rule::renju});
    const int x_percent = any_from(15, 45, random);
    const int o_percent = any_from(0, 8, random);
    for (const Cell cell : referee.cells()) {
      const int drawn = any_from(0, 99, random);
      if (drawn < x_percent + o_percent) referee.put(cell, drawn < x_percent ? 'x' : 'o');
    }
    const auto board = [&](Cell cell) {
      if (referee.at(cell) == '.') return RenjuPoint::free;
      return referee.at(cell) == 'x' ? RenjuPoint::x : RenjuPoint::blocked;
    };
    for (const Cell cell : referee.cells()) {
      if (referee.at(cell) != '.') continue;
      INFO("row ", cell.row, ", col ", cell.col, referee.picture());
      const auto foul = referee.foul(cell);
      REQUIRE(renju_foul(board, cell) == foul);
      ++seen[foul];
    }
    false_threes += referee.false_threes;
  }
  CHECK(seen.size() == 4);
  CHECK(false_threes > 1000);
}

TEST_CASE("renju_foul gives up after 1,000 trials on a lattice where threes depend on threes for ever") {
  constexpr int looks_a_trial = 40;
  int looks = 0;
  const auto lattice = [&](Cell cell) {
    REQUIRE(++looks <= 1 + looks_a_trial * 1001);
    const int phase = ((2 * cell.row + cell.col) % 7 + 7) % 7;
    return phase == 1 || phase == 5 ? RenjuPoint::x : RenjuPoint::free;
  };
  CHECK(renju_foul(lattice, {0, 0}) == Foul::double_three);
  CHECK(looks > looks_a_trial * 1000);
}

}  // namespace
}  // namespace inarow::testing
