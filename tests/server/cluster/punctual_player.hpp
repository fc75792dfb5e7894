// A player who seeks games of one second a move, answers at once and always comes back, and so must never
// lose on time or for walking away.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tests/server/rig.hpp"

namespace inarow::testing {

class PunctualPlayer {
 public:
  std::optional<ConnectionId> connection;

  void begin(ConnectionId opened);
  void hear(const Heard& message);
  std::optional<std::string> next_request(Instant now);

  [[nodiscard]] int games_finished() const { return games_finished_; }

 private:
  struct Game {
    std::string side;
    std::string turn;
    std::vector<Cell> moves;
  };

  void hear_of_game(const Heard& message);

  std::string token_;
  bool is_welcome_ = false;
  bool is_seeking_ = false;
  std::map<std::string, Game> games_;  // a lost connection's seek can bring a second
  Instant ask_again_at_;
  int games_finished_ = 0;
};

// Whether that player's settings are these.
bool is_punctual(const Settings& settings);

}  // namespace inarow::testing
