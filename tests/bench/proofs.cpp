// How often the prover finds the win in real games, and whether its proofs stand up when played out.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include <fmt/core.h>

#include "protocol/records/record.hpp"
#include "tests/engine/playing.hpp"

namespace {

using namespace inarow;
using namespace inarow::testing;
using namespace std::chrono_literals;
namespace fs = std::filesystem;

// A record doesn't state its rule, so the folder's name does.
std::vector<Game> won_freestyle_games(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    const fs::path& path = entry.path();
    const bool freestyle = path.parent_path().filename().string().find("freestyle") != std::string::npos;
    if (freestyle && path.extension() == ".psq") paths.push_back(path);
  }
  std::ranges::sort(paths);

  std::vector<Game> games;
  for (const fs::path& path : paths) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    const Reading reading = read_record(bytes.str());
    const auto* record = std::get_if<Record>(&reading);
    if (record == nullptr || !record->size) throw std::runtime_error("cannot read " + path.string());
    Game game({.size = *record->size, .k = 5});
    const bool legal =
        std::ranges::all_of(record->moves, [&](Cell cell) { return !game.play(game.turn(), cell); });
    if (legal && !game.winning_line().empty()) games.push_back(game);
  }
  return games;
}

// Returns whether every proof held.
bool measure(const std::vector<Game>& games, int plies_before_end) {
  search::Searcher searcher;
  const Player defender = [&](const Game& game) {
    return searcher.choose(game.rules(), game.moves(), Level::hard, nodes(20'000), 1);
  };
  int positions = 0;
  int proven = 0;
  int held = 0;
  for (const Game& game : games) {
    if (game.ply() < plies_before_end) continue;
    const Game position =
        game_after(game.rules(), std::span(game.moves()).first(game.ply() - plies_before_end));
    ++positions;
    WinFinder finder;
    if (!finder.find(position, within(1s))) continue;
    ++proven;
    held += finder.wins_against(position, defender, nodes(50'000'000)) ? 1 : 0;
  }
  fmt::print("{:2} plies before the end: {} of {} proven within a second ({:.1f}%); {} won when played out\n",
             plies_before_end, proven, positions, 100.0 * proven / positions, held);
  return held == proven;
}

}  // namespace

int main(int argc, char** argv) try {
  const char* configured = std::getenv("INAROW_RECORDS");
  const fs::path folder = argc > 1 ? argv[1] : (configured != nullptr ? configured : "../shared/records");
  const std::vector<Game> games = won_freestyle_games(folder);
  if (games.empty())
    throw std::runtime_error("no won games in a *freestyle* folder under " + folder.string());
  const bool near = measure(games, 9);
  const bool far = measure(games, 15);
  return near && far ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\nusage: bench_proofs [FOLDER OF .psq RECORDS]\n", error.what());
  return 2;
}
