// Many players of one loopback server, each moving as soon as it is their turn. They use bare sockets,
// since a client that costs as much as the server would set the pace instead of measuring it.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <inarow/engine/rules.hpp>

namespace inarow::bench {

using Clock = std::chrono::steady_clock;

// The game that every pair plays over and over; with no moves, they sit still.
struct Script {
  std::string seek;
  std::vector<Cell> moves;
};

// Any error message or lost connection throws.
class Crowd {
 public:
  Crowd(std::uint16_t port, int players, Script script);
  ~Crowd();
  Crowd(const Crowd&) = delete;
  Crowd& operator=(const Crowd&) = delete;

  // Never sleeps, so that waking it is not charged to the server.
  void play_for(Clock::duration time);

  std::int64_t moves = 0;
  // Only of moves sent and answered within one `play_for`.
  std::vector<float> round_trips_ms;

 private:
  struct Player {
    int socket = -1;
    bool upgraded = false;
    std::string input;
    std::string game;
    std::string side;
    Clock::time_point moved_at;
  };

  void poll();
  void read(Player& player);
  void hear(Player& player, std::string_view message);
  void move(Player& player, int ply);

  Script script_;
  int epoll_;
  std::vector<Player> players_;
  int games_begun_ = 0;
  Clock::time_point began_;
};

}  // namespace inarow::bench
