// bench_fill DATABASE GAMES
// Makes a database of finished 3×3 games among a thousand players, through the server's own store.
#include <fmt/core.h>

#include <random>

#include "server/store/changes.hpp"
#include "server/store/database_file.hpp"

namespace inarow::bench {
namespace {

void fill(const std::string& path, std::int64_t games) {
  constexpr std::int64_t players = 1000;
  constexpr std::int64_t first_player = 4;  // after the built-in opponents
  constexpr std::size_t events_a_batch = 100'000;
  DatabaseFile file(path);
  std::mt19937 random(1);
  Batch batch;
  for (std::int64_t player = 1; player < first_player + players; ++player) {
    batch.players.push_back({{{PlayerNumber{player}, 0}, fmt::format("Player {}", player)}});
  }
  for (std::int64_t game = 1; game <= games; ++game) {
    const GameNumber number{game};
    const auto x = static_cast<std::int64_t>(random() % players);
    const auto o = static_cast<std::int64_t>((x + 1 + random() % (players - 1)) % players);
    batch.games.push_back(
        {number, 0,
         event::Created{.id = {number, 0},
                        .seats = {PlayerNumber{first_player + x}, PlayerNumber{first_player + o}}}});
    for (int ply = 0; ply < 7; ++ply)
      batch.games.push_back({number, ply + 1, event::Moved{{ply / 3, ply % 3}}});
    batch.games.push_back({number, 8, event::Ended{Result::x, Reason::line}});
    if (batch.games.size() < events_a_batch && game < games) continue;
    file.writer().write([&] {
      write_batch(file.writer(), batch, 1);
      file_journal(file.writer());
    });
    batch = {};
  }
}

}  // namespace
}  // namespace inarow::bench

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  inarow::bench::fill(arguments.at(0), std::stoll(arguments.at(1)));
}
