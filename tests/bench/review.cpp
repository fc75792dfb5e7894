// The processor time of the slowest whole review, and of the slowest move made at once, on boards of every
// kind.
#include <algorithm>
#include <ctime>

#include <fmt/core.h>

#include "tests/engine/playing.hpp"

namespace {

using namespace inarow;
using namespace inarow::search;
using namespace inarow::testing;

struct Crowd {
  int stones = 0;
  int spread = 0;
};

// Random stones in a corner, none of which makes the threat or a greater one.
Game crowded_game(const Rules& rules, Crowd crowd, Threat barred, std::mt19937_64& random) {
  Game game(rules);
  Board board;
  board.set_up(rules, {});
  for (int tries = 0; game.ply() < crowd.stones && tries < 40 * crowd.stones; ++tries) {
    const Cell cell{static_cast<int>(random() % crowd.spread), static_cast<int>(random() % crowd.spread)};
    const search::Point point = board.grid().point_of(cell);
    if (game.check(game.turn(), cell) || board.threat(point, game.turn()) >= barred) continue;
    board.place(point, game.turn());
    game.place(cell);
  }
  return game;
}

double seconds_for(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void measure(const Rules& rules) {
  std::mt19937_64 random(1);
  Searcher searcher;
  fmt::print("{0}×{0}, k = {1}, {2}:", rules.size, rules.k, name_of(rules.rule));
  double slowest_move = 0;
  for (const Crowd crowd : {Crowd{24, 10}, {100, 15}, {400, 30}, {5000, 100}}) {
    if (crowd.spread > rules.size) continue;
    double slowest = 0;
    for (const Threat barred : {Threat::open_three, Threat::five}) {
      const std::vector<Cell> moves = crowded_game(rules, crowd, barred, random).moves();
      slowest = std::max(slowest, seconds_for([&] { searcher.review(rules, moves, nullptr); }));
      slowest_move = std::max(
          slowest_move, seconds_for([&] { searcher.choose(rules, moves, Level::medium, nodes(1), 1); }));
    }
    fmt::print(" {:.2f} s with up to {} stones,", slowest, crowd.stones);
  }
  fmt::print(" medium's move {:.1f} ms\n", 1000 * slowest_move);
}

}  // namespace

int main() {
  for (const Rules rules :
       {gomoku, Rules{15, 5, Rule::renju}, Rules{15, 4}, Rules{30, 6, Rule::exact}, Rules{100, 4},
        Rules{100, 5}, Rules{100, 5, Rule::renju}, Rules{100, 7}, Rules{100, 100}}) {
    measure(rules);
  }
}
