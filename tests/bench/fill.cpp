// bench_fill DATABASE GAMES
// Makes a database of finished 3×3 games among a thousand players, and one rated bot for every ten
// games, through the server's own store.
#include <fmt/core.h>

#include <chrono>
#include <random>

#include "server/store/sqlite/open.hpp"

namespace inarow::bench {
namespace {

void add_game(Batch& batch, GameNumber game, BySide<std::optional<PlayerNumber>> seats) {
  constexpr std::int64_t first_unix_ms = 1'800'000'000'000;
  constexpr std::int64_t ms_a_move = 1000;
  std::int64_t unix_ms = first_unix_ms + value_of(game) * ms_a_move;
  int sequence = 0;
  batch.add({game, sequence++, event::Created{.id = {game, 0}, .seats = seats, .unix_ms = unix_ms}});
  for (int ply = 0; ply < 7; ++ply) {
    unix_ms += ms_a_move;
    batch.add({game, sequence++, event::Moved{.cell = {ply / 3, ply % 3}, .unix_ms = unix_ms}});
  }
  batch.add({game, sequence, event::Ended{.result = Result::x, .reason = Reason::line, .unix_ms = unix_ms}});
}

// Most are established, and they lapse on many different days.
StoredPlayer rated_bot(PlayerNumber number, std::mt19937& random) {
  using namespace std::chrono;
  const auto now = duration_cast<milliseconds>(system_clock::now().time_since_epoch());
  const Rating rating{.value = std::uniform_real_distribution(1000.0, 2000.0)(random),
                      .deviation = std::uniform_real_distribution(40.0, 120.0)(random),
                      .games = 30};
  return {{number, 0}, "Bot", true, {{Rules{}, rating, now.count()}}};
}

void fill(const std::string& path, std::int64_t games) {
  constexpr std::int64_t players = 1000;
  constexpr std::int64_t first_player = 4;  // after the built-in opponents
  constexpr std::size_t events_a_batch = 100'000;
  const auto database = sqlite::open_file(path);
  database->recover();
  std::mt19937 random(1);
  Batch batch;
  for (std::int64_t player = 1; player < first_player + players; ++player) {
    batch.players.push_back({{{PlayerNumber{player}, 0}, fmt::format("Player {}", player)}});
  }
  for (std::int64_t bot = 0; bot < games / 10; ++bot) {
    batch.players.push_back({rated_bot(PlayerNumber{first_player + players + bot}, random)});
  }
  for (std::int64_t game = 1; game <= games; ++game) {
    const auto x = static_cast<std::int64_t>(random() % players);
    const auto o = static_cast<std::int64_t>((x + 1 + random() % (players - 1)) % players);
    add_game(batch, GameNumber{game}, {PlayerNumber{first_player + x}, PlayerNumber{first_player + o}});
    if (batch.games.size() < events_a_batch && game < games) continue;
    database->write(batch, game);
    database->compact();
    batch = {};
  }
}

}  // namespace
}  // namespace inarow::bench

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  inarow::bench::fill(arguments.at(0), std::stoll(arguments.at(1)));
}
