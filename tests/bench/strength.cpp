// Matches between neighbouring levels: each random opening is played with both colours.
#include <string>

#include <fmt/core.h>

#include "tests/engine/playing.hpp"

namespace {

using namespace inarow;
using namespace inarow::testing;

void match(const Rules& rules, Level stronger, Level weaker, int games, std::int64_t max_nodes) {
  std::mt19937_64 random(1);
  search::Searcher searcher;
  const auto player = [&](Level level) -> Player {
    return [&, level](const Game& game) {
      return searcher.choose(rules, game.moves(), level, nodes(max_nodes), random());
    };
  };
  int wins = 0;
  int draws = 0;
  for (int pair = 0; pair < games / 2; ++pair) {
    const Game opening = random_opening(rules, 2 + pair % 3, 7, random);
    for (const Side side : {Side::x, Side::o}) {
      const Outcome outcome = play_out(opening, side, player(stronger), player(weaker)).outcome();
      wins += outcome == win_for(side) ? 1 : 0;
      draws += outcome == Outcome::draw ? 1 : 0;
    }
  }
  fmt::print("{} against {}: {} won, {} drawn, {} lost, {:.1f}%\n", name_of(stronger), name_of(weaker), wins,
             draws, games - wins - draws, 100.0 * (wins + draws / 2.0) / games);
}

}  // namespace

int main(int argc, char** argv) try {
  const int games = argc > 1 ? std::stoi(argv[1]) : 100;
  const std::int64_t max_nodes = argc > 2 ? std::stoll(argv[2]) : 60'000;
  const auto rule = rule_named(argc > 3 ? argv[3] : "freestyle");
  const auto strongest = level_named(argc > 4 ? argv[4] : "hard");
  if (games <= 0 || games % 2 != 0) throw std::invalid_argument("the number of games must be even");
  if (!rule || !strongest) throw std::invalid_argument("there is no such rule or level");
  for (std::size_t step = 1; step < levels.size() && levels.at(step) <= *strongest; ++step) {
    match({.size = 15, .k = 5, .rule = *rule}, levels.at(step), levels.at(step - 1), games, max_nodes);
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\nusage: bench_strength [GAMES [POSITIONS A MOVE [RULE [STRONGEST LEVEL]]]]\n",
             error.what());
  return 2;
}
