// The search under renju, held to the engine's own referee.
#include <map>

#include <doctest/doctest.h>

#include "engine/search/levels/local_move.hpp"
#include "engine/search/proofs/win_by_fours.hpp"
#include "tests/engine/playing.hpp"
#include "tests/engine/scanning.hpp"

namespace inarow::testing {
namespace {

using namespace search;
using search::Point;

constexpr Rules renju(int size) { return {size, renju_k, Rule::renju}; }

// Random stones, but never a four. x likes open shapes, so that fouls abound.
Game position_with_fouls(const Rules& rules, int stones, std::mt19937_64& random) {
  static Board board;
  board.set_up(rules, {});
  Game game(rules);
  for (int tries = 0; game.ply() < stones && tries < 30 * stones; ++tries) {
    const Cell cell{static_cast<int>(random() % rules.size), static_cast<int>(random() % rules.size)};
    const Point point = board.grid().point_of(cell);
    if (game.check(game.turn(), cell) || game.ply() + 1 == rules.cell_count()) continue;
    const Threat threat = board.threat(point, game.turn());
    if (threat >= Threat::four || (threat < Threat::closed_three && random() % 4 != 0)) continue;
    board.place(point, game.turn());
    play(game, cell);
  }
  return game;
}

// Plain minimax over every legal move, sharing nothing with the search.
class BruteForce {
 public:
  explicit BruteForce(Side attacker) : attacker_(attacker) {}

  bool attacker_wins(const Game& game) {
    if (game.outcome() != Outcome::pending) return game.outcome() == win_for(attacker_);
    std::array<std::uint64_t, 2> stones{};
    for (int ply = 0; ply < game.ply(); ++ply)
      stones.at(ply % 2) |= std::uint64_t{1} << game.rules().index(game.moves()[ply]);
    if (const auto known = wins_.find(stones); known != wins_.end()) return known->second;
    const bool wanted = game.turn() == attacker_;
    const bool found = std::ranges::any_of(
        game.legal_moves(), [&](Cell cell) { return attacker_wins(after(game, cell)) == wanted; });
    return wins_[stones] = found == wanted;
  }

 private:
  Side attacker_;
  std::map<std::array<std::uint64_t, 2>, bool> wins_;
};

TEST_CASE("the board forbids just what the referee does") {
  std::mt19937_64 random(1);
  Board board;
  std::map<std::optional<Foul>, int> risks;
  for (int round = 0; round < 6; ++round) {
    Game game(renju(11));
    board.set_up(game.rules(), {});
    for (const Cell cell : shuffled_cells(11, random)) {
      // o keeps out of the middle, which leaves x room for long runs and false threes.
      if (game.turn() == Side::o && std::abs(cell.row - 5) < 4 && std::abs(cell.col - 5) < 4) continue;
      const Point move = board.grid().point_of(cell);
      if (game.check(game.turn(), cell) || board.threat(move, game.turn()) == Threat::five) continue;
      board.place(move, game.turn());
      play(game, cell);
      board.for_each_free([&](Point point) {
        const auto foul = game.foul_at(board.grid().cell_of(point));
        REQUIRE(board.is_forbidden(game.turn(), point) == foul.has_value());
        if (board.foul_risk(point, game.turn()) != FoulRisk::none) ++risks[foul];
      });
    }
  }
  // The three fouls, and the false alarm.
  CHECK(risks.size() == 4);
}

TEST_CASE("every way of choosing a move gives a legal one, under renju and on rectangles") {
  std::mt19937_64 random(1);
  Searcher searcher;
  int turns_with_fouls = 0;
  for (const Rules rules :
       {renju(5), renju(7), renju(9), renju(9), renju(11), Rules{.k = 5}.on_board(3, 12),
        Rules{.k = 4, .rule = Rule::exact}.on_board(9, 4), Rules{.k = 7}.on_board(30, 3)}) {
    for (Game game(rules); game.outcome() == Outcome::pending;) {
      std::vector<Cell> chosen{local_move(rules, game.moves()), quick_move(rules, game.moves(), random()),
                               searcher.choose(rules, game.moves(), Level::hard, Budget{}, random())};
      for (const Level level : levels)
        chosen.push_back(searcher.choose(rules, game.moves(), level, nodes(100), random()));
      for (const Cell cell : chosen) REQUIRE_FALSE(game.check(game.turn(), cell));
      turns_with_fouls += game.forbidden_cells().empty() ? 0 : 1;

      // Neither side takes a win while it has a choice, so the board fills.
      std::vector<Cell> cells = game.legal_moves();
      std::shuffle(cells.begin(), cells.end(), random);
      const auto goes_on = [&](Cell cell) { return after(game, cell).outcome() == Outcome::pending; };
      const auto next = std::ranges::find_if(cells, goes_on);
      play(game, next == cells.end() ? cells.front() : *next);
    }
  }
  CHECK(turns_with_fouls >= 20);
}

// x's two open twos cross at row 4, column 4, which is also one of the two gaps in o's diagonal.
const std::vector<Cell> trap = drawn({
    "x........",
    ".o.......",
    "..o.x....",
    "...ox....",
    "..xx.....",
    ".........",
    ".........",
    ".........",
    "o.....o.x",
});

TEST_CASE("o wins by a four that x may not block") {
  Game game = game_after(renju(9), trap);
  WinFinder finder;
  Searcher searcher;
  REQUIRE(game.turn() == Side::o);
  CHECK(finder.find(game, nodes(1000)) == Cell{5, 5});
  CHECK_FALSE(finder.find(game_after({9, 5}, trap), nodes(10'000)));

  play(game, searcher.choose(game.rules(), game.moves(), Level::hard, nodes(1000), 1));
  REQUIRE(game.check(Side::x, {4, 4}) == Illegal::forbidden);
  for (const Level level : levels) {
    const Player player = [&](const Game& now) {
      return searcher.choose(now.rules(), now.moves(), level, nodes(1000), 1);
    };
    const Game ended = play_out(game, Side::x, player, player);
    CHECK(ended.outcome() == Outcome::o);
    CHECK(ended.ply() == game.ply() + 2);
  }
}

TEST_CASE("a four that leaves x nothing but a foul only draws") {
  const Game game = game_after(renju(7), drawn({
                                             "xoxoxox",
                                             "xoxooox",
                                             "oxooxox",
                                             "xxx.xxo",
                                             "oox.oox",
                                             "xooxoxo",
                                             "oxxooxx",
                                         }));
  REQUIRE(after(game, {4, 3}).outcome() == Outcome::draw);
  CHECK_FALSE(WinFinder().find(game, nodes(1000)));
}

TEST_CASE("every renju proof on a crowded board is a win by brute force") {
  std::mt19937_64 random(1);
  WinFinder finder;
  std::array<int, 2> proofs{};
  for (int round = 0; round < 300; ++round) {
    const Game game = position_with_fouls(renju(7), 41 + round % 4, random);
    if (game.outcome() != Outcome::pending || game.ply() < 41) continue;
    const auto move = finder.find(game, nodes(3000));
    if (!move) continue;
    ++proofs.at(index_of(game.turn()));
    REQUIRE(BruteForce(game.turn()).attacker_wins(after(game, *move)));
  }
  CHECK(std::ranges::min(proofs) >= 3);
}

TEST_CASE("no reply outside the zone, nor one left out of the defences, stops a win by fours") {
  std::mt19937_64 random(1);
  WinFinder finder;
  Board board;
  std::array<int, 2> wins{};
  for (int round = 0; round < 40; ++round) {
    const Game game = position_with_fouls(renju(11), 20 + round % 31, random);
    const Side attacker = other(game.turn());
    board.set_up(game.rules(), game.moves());
    BudgetTracker budget(nodes(10'000));
    std::vector<Point> zone;
    if (must_defend(board, game.turn())) {
      std::vector<ScoredMove> defences;
      generate_defences(board, game.turn(), defences);
      for (const ScoredMove move : defences) zone.push_back(move.point);
    } else if (!find_win_by_fours(board, attacker, budget, &zone)) {
      continue;
    }
    ++wins.at(index_of(attacker));
    for (const Cell reply : game.legal_moves()) {
      if (std::ranges::count(zone, board.grid().point_of(reply)) > 0) continue;
      REQUIRE(finder.find(after(game, reply), nodes(100'000)));
    }
  }
  CHECK(std::ranges::min(wins) >= 5);
}

TEST_CASE("renju proofs win against hard, and survive every legal reply") {
  std::mt19937_64 random(1);
  WinFinder finder;
  Searcher searcher;
  const Player defender = [&](const Game& game) {
    return searcher.choose(game.rules(), game.moves(), Level::hard, nodes(300), 1);
  };
  std::array<int, 2> proofs{};
  for (int round = 0; round < 30; ++round) {
    const Game game = position_with_fouls(renju(11), 20 + round % 20, random);
    const auto move = finder.find(game, nodes(2000));
    if (!move) continue;
    ++proofs.at(index_of(game.turn()));
    CHECK(finder.wins_against(game, defender, nodes(1'000'000)));
    const Game attacked = after(game, *move);
    for (const Cell reply : attacked.legal_moves()) {
      const Game defended = after(attacked, reply);
      REQUIRE((defended.outcome() == Outcome::pending && finder.find(defended, nodes(1'000'000))));
    }
  }
  CHECK(std::ranges::min(proofs) >= 5);
}

}  // namespace
}  // namespace inarow::testing
