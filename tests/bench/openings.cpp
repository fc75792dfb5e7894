// Chooses the fair openings of web-client/openings.json, and prints that file.
#include <algorithm>
#include <cmath>
#include <string>

#include <fmt/format.h>

#include "engine/search/alpha_beta/alpha_beta.hpp"
#include "engine/search/moves/move_ordering.hpp"
#include "tests/engine/playing.hpp"

namespace {

using namespace inarow;
using namespace inarow::search;
using namespace inarow::testing;

constexpr int drawn = 3000;
constexpr int published = 12;
constexpr int games_each = 20;

struct Candidate {
  Game game;
  double bias = 0;
};

void keep_fairest(std::vector<Candidate>& candidates, std::size_t count) {
  std::ranges::stable_sort(candidates, {}, &Candidate::bias);
  candidates.resize(std::min(count, candidates.size()));
}

// Adds to each bias how far the search's score is from level.
void weigh(std::vector<Candidate>& candidates, int effort) {
  Board board;
  AlphaBeta alpha_beta;
  for (Candidate& candidate : candidates) {
    board.set_up(gomoku, candidate.game.moves());
    std::vector<ScoredMove> moves;
    generate_moves(board, candidate.game.turn(), Threat::two, moves);
    BudgetTracker tracker(nodes(effort));
    std::vector<Point> points = best_points(moves, moves.size());
    candidate.bias =
        candidate.bias / 2 + std::abs(alpha_beta.search(board, candidate.game.turn(), points, tracker));
  }
}

// x's share of the points. The games differ in their seeds and in how long the players think.
double self_play(const Game& opening) {
  Searcher searcher;
  double total = 0;
  for (int round = 0; round < games_each; ++round) {
    const Player hard = [&](const Game& game) {
      return searcher.choose(gomoku, game.moves(), Level::hard, nodes(4000 + 200 * round), round);
    };
    total += points(play_out(opening, Side::x, hard, hard), Side::x);
  }
  return total / games_each;
}

std::string json_of(const Game& game) {
  std::vector<std::string> cells;
  for (const Cell cell : game.moves()) cells.push_back(fmt::format("[{}, {}]", cell.row, cell.col));
  return fmt::format("[{}]", fmt::join(cells, ", "));
}

}  // namespace

int main() {
  std::mt19937_64 random(1);
  std::vector<std::string> chosen;
  for (const int stones : {3, 4, 5}) {
    std::vector<Candidate> candidates;
    while (std::ssize(candidates) < drawn / 3)
      candidates.push_back({random_opening(gomoku, stones, 6, random)});
    weigh(candidates, 5'000);
    keep_fairest(candidates, 40);
    weigh(candidates, 300'000);
    keep_fairest(candidates, 8);
    for (Candidate& candidate : candidates) candidate.bias = std::abs(self_play(candidate.game) - 0.5);
    keep_fairest(candidates, published / 3);
    for (const Candidate& candidate : candidates) {
      chosen.push_back(json_of(candidate.game));
      fmt::print(stderr, "{}: {:.0f} points from 50%\n", chosen.back(), 100 * candidate.bias);
    }
  }
  fmt::print("{{\n  \"size\": 15,\n  \"k\": 5,\n  \"openings\": [\n    {}\n  ]\n}}\n",
             fmt::join(chosen, ",\n    "));
}
