// Connect Four: the solver on Pascal Pons' test sets, matches between the levels, and the making of the book.
#include <algorithm>
#include <chrono>
#include <ctime>
#include <exception>
#include <random>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "engine/search/gravity/gravity_searcher.hpp"
#include "tests/bench/book_maker.hpp"
#include "tests/engine/dropping.hpp"

namespace {

using namespace inarow;
using namespace inarow::search;
using namespace inarow::testing;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::string_view usage =
    R"(usage: bench_connect_four FOLDER [SET...]        solve Pons' sets, such as L1_R2
       bench_connect_four match X O GAMES MS     X and O are levels or `random`; `hard` has MS a move
       bench_connect_four book                   print book_lines.hpp
)";

// Returns how many values were wrong.
int solve_set(const std::string& folder, const std::string& name) {
  const std::vector<SolvedPosition> positions = read_pons_set(folder, name);
  GravitySearcher searcher;
  int solved = 0;
  int wrong = 0;
  const std::clock_t first_tick = std::clock();
  for (const auto& [game, value] : positions) {
    const auto start = Clock::now();
    const Analysis analysis = searcher.analyse(connect_four, game.moves(), {.deadline = start + 990ms});
    solved += analysis.value && Clock::now() - start <= 1s ? 1 : 0;
    wrong += analysis.value && analysis.value != value ? 1 : 0;
  }
  const double seconds = static_cast<double>(std::clock() - first_tick) / CLOCKS_PER_SEC;
  fmt::print("{}: {} of {} solved within a second, {} wrong; {:.2f} s of processor time\n", name, solved,
             positions.size(), wrong, seconds);
  return wrong;
}

// Every move has a new searcher, since a server does not keep one for each game.
Cell move_of(const std::string& player, const Game& game, std::chrono::milliseconds time,
             std::mt19937_64& random) {
  if (player == "random") {
    const std::vector<Cell> cells = game.legal_moves();
    return cells[random() % cells.size()];
  }
  const auto level = level_named(player);
  if (!level) throw std::invalid_argument("no level is named " + player);
  const auto deadline = level == Level::hard ? Clock::now() + time : Clock::time_point::max();
  return GravitySearcher().choose(connect_four, game.moves(), *level, {.deadline = deadline}, random());
}

void play_match(const std::string& x, const std::string& o, int games, std::chrono::milliseconds time) {
  std::vector<Outcome> outcomes;
  std::size_t plies = 0;
  for (int seed = 0; seed < games; ++seed) {
    std::mt19937_64 random(seed);
    Game game(connect_four);
    while (game.outcome() == Outcome::pending) {
      const Cell cell = move_of(game.turn() == Side::x ? x : o, game, time, random);
      if (game.play(game.turn(), cell)) throw std::logic_error("an illegal move was played");
    }
    outcomes.push_back(game.outcome());
    plies += game.moves().size();
  }
  fmt::print("{} first against {}: {} won, {} drawn, {} lost; {} plies in all\n", x, o,
             std::ranges::count(outcomes, Outcome::x), std::ranges::count(outcomes, Outcome::draw),
             std::ranges::count(outcomes, Outcome::o), plies);
}

void print_book() {
  // The most that a new solver may need where the first player's strategy ends, and the second's.
  constexpr std::int64_t x_nodes = 2'500;
  constexpr std::int64_t o_nodes = 50'000;
  constexpr int complete_plies = 4;
  BookMaker maker;
  maker.add_strategy("", x_nodes);
  // The other first moves are mirror images, or the centre, after which o has lost.
  for (const char* first_move : {"1", "2", "3"}) maker.add_strategy(first_move, o_nodes);
  for (int plies = 1; plies <= complete_plies; ++plies) maker.add_all("", plies, o_nodes);
  fmt::print("{}", maker.header());
}

int run(const std::vector<std::string>& args) {
  if (args.size() == 1 && args[0] == "book") {
    print_book();
  } else if (args.size() == 5 && args[0] == "match") {
    play_match(args[1], args[2], std::stoi(args[3]), std::chrono::milliseconds(std::stoi(args[4])));
  } else if (!args.empty() && std::filesystem::is_directory(args[0])) {
    std::vector<std::string> sets(args.begin() + 1, args.end());
    if (sets.empty()) sets = {"L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3"};
    int wrong = 0;
    for (const std::string& name : sets) wrong += solve_set(args[0], name);
    return wrong == 0 ? 0 : 1;
  } else {
    fmt::print(stderr, "{}", usage);
    return 2;
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) try {
  return run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
