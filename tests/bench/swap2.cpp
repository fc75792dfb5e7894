// How much the chooser gains from swap2 openings on 15×15: random ones, and those that `hard` lays.
#include <string>

#include <fmt/core.h>

#include "tests/engine/playing.hpp"

namespace {

using namespace inarow;
using namespace inarow::testing;

constexpr Rules swap2{.size = 15, .k = 5, .rule = Rule::exact};
constexpr int games_each = 4;

struct Trial {
  // x's share of the points. The games differ in their seeds and in how long the players think.
  double self_play(const Game& opening) {
    double total = 0;
    for (int round = 0; round < games_each; ++round) {
      const Player hard = [&](const Game& game) {
        return searcher.choose(swap2, game.moves(), Level::hard, nodes(3000 + 500 * round), random());
      };
      total += points(play_out(opening, Side::x, hard, hard), Side::x);
    }
    return total / games_each;
  }

  Game laid(int marks) {
    Game game(swap2);
    while (game.ply() < marks)
      play(game, searcher.lay(swap2, game.moves(), Level::hard, nodes(effort), random()));
    return game;
  }

  // The chooser is another searcher, and is asked again until it takes a side.
  Side side_taken(const Game& opening) {
    Choice choice = Choice::more;
    while (choice == Choice::more) {
      choice = search::Searcher().choose_side(swap2, opening.moves(), Level::hard, nodes(effort), random());
    }
    return choice == Choice::x ? Side::x : Side::o;
  }

  void report(std::string_view name, const std::function<Game()>& next_opening) {
    double for_x = 0;
    double for_chooser = 0;
    for (int round = 0; round < openings; ++round) {
      const Game opening = next_opening();
      const double share = self_play(opening);
      for_x += share;
      for_chooser += side_taken(opening) == Side::x ? share : 1 - share;
    }
    fmt::print("{}: x scored {:.0f}% and the side chosen {:.0f}%, in {} games\n", name,
               100 * for_x / openings, 100 * for_chooser / openings, openings * games_each);
  }

  int openings = 0;
  std::int64_t effort = 0;
  search::Searcher searcher;
  std::mt19937_64 random{1};
};

}  // namespace

int main(int argc, char** argv) try {
  Trial trial;
  trial.openings = argc > 1 ? std::stoi(argv[1]) : 40;
  trial.effort = argc > 2 ? std::stoll(argv[2]) : 200'000;
  if (trial.openings <= 0) throw std::invalid_argument("there must be an opening");
  trial.report("three random marks", [&] { return random_opening(swap2, 3, 7, trial.random); });
  trial.report("hard's three marks", [&] { return trial.laid(3); });
  trial.report("hard's five marks", [&] { return trial.laid(5); });
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\nusage: bench_swap2 [OPENINGS [POSITIONS A MARK OR CHOICE]]\n", error.what());
  return 2;
}
