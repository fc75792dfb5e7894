// Matches between neighbouring levels on 15×15: each random opening is played with both colours.
#include <string>

#include <fmt/core.h>

#include "tests/engine/playing.hpp"

namespace {

using namespace inarow;
using namespace inarow::testing;

void match(Level stronger, Level weaker, int games, std::chrono::milliseconds move_time) {
  std::mt19937_64 random(1);
  search::Searcher searcher;
  const auto player = [&](Level level) -> Player {
    return [&, level](const Game& game) {
      return searcher.choose(game.rules(), game.moves(), level, within(move_time), random());
    };
  };
  int wins = 0;
  int draws = 0;
  for (int pair = 0; pair < games / 2; ++pair) {
    const Game opening = random_opening(gomoku, 2 + pair % 3, 7, random);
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
  const std::chrono::milliseconds move_time(argc > 2 ? std::stoi(argv[2]) : 100);
  if (games <= 0 || games % 2 != 0) throw std::invalid_argument("the number of games must be even");
  match(Level::medium, Level::easy, games, move_time);
  match(Level::hard, Level::medium, games, move_time);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\nusage: bench_strength [GAMES [MILLISECONDS A MOVE]]\n", error.what());
  return 2;
}
