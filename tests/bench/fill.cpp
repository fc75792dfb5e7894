// bench_fill DATABASE GAMES
// Makes a database of finished 3×3 games among a thousand players, through the server's own store.
#include <fmt/core.h>

#include <random>

#include "server/store/changes.hpp"
#include "server/store/database_file.hpp"

namespace inarow::bench {
namespace {

void fill(const std::string& path, Number games) {
  constexpr Number players = 1000;
  constexpr Number first_player = 4;  // after the built-in opponents
  constexpr std::size_t events_a_batch = 100'000;
  DatabaseFile file(path);
  std::mt19937 random(1);
  Batch batch;
  for (Number player = 1; player < first_player + players; ++player) {
    batch.players.push_back({{{{player, 0}}, fmt::format("Player {}", player)}});
  }
  for (Number game = 1; game <= games; ++game) {
    const auto x = static_cast<Number>(random() % players);
    const auto o = static_cast<Number>((x + 1 + random() % (players - 1)) % players);
    batch.games.push_back(
        {game, event::Created{.id = {{game, 0}}, .seats = {first_player + x, first_player + o}}});
    for (int ply = 0; ply < 7; ++ply) batch.games.push_back({game, event::Moved{{ply / 3, ply % 3}}});
    batch.games.push_back({game, event::Ended{Result::x, Reason::line}});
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
