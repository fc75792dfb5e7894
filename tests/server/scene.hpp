// A rig with a few scripted players, and all that each of their connections has heard.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tests/server/rig.hpp"

namespace inarow::testing {

struct Scene {
  explicit Scene(const Policy& policy = {});

  void ask(ConnectionId connection, std::string_view json);
  // Time passes, and all that is then due is done.
  void wait(Duration time);
  void close(ConnectionId connection);

  ConnectionId greet();
  // A new connection for the player who had that one.
  ConnectionId log_in(ConnectionId earlier);
  [[nodiscard]] std::string hello_of(ConnectionId earlier) const;

  // Each makes `x`, `o` and `game` those of a new game, in which nobody has moved.
  void invite(std::string_view settings);
  void pair(std::string_view settings);
  void make_first_moves();

  [[nodiscard]] std::string about(std::string_view type) const;
  [[nodiscard]] std::string move(int row, int col) const;

  // An error's code stands for its type.
  std::string types_heard(ConnectionId connection);
  // Throws if the connection has heard none.
  const Heard& latest(ConnectionId connection, std::string_view type);

  Rig rig;
  std::map<ConnectionId, std::vector<Heard>> heard;
  std::set<const char*> buffers;
  std::map<ConnectionId, std::string> tokens;
  ConnectionId x = 0;
  ConnectionId o = 0;
  std::string game;
};

// An invited game with ten seconds each, in which both have moved and it is x's turn.
struct TimedGame : Scene {
  TimedGame() {
    invite(R"("time":{"initial_ms":10000,"increment_ms":1000})");
    make_first_moves();
  }
};

}  // namespace inarow::testing
