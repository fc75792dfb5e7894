// A few people, each with any number of tabs, who ask for anything at any time, legal or not.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tests/server/dice.hpp"
#include "tests/server/rig.hpp"

namespace inarow::testing {

class CarelessClients {
 public:
  explicit CarelessClients(Dice& dice) : dice_(dice) {}

  void open_tab(ConnectionId connection);
  void close_tab(ConnectionId connection) { tabs_.erase(connection); }
  void close_all_tabs() { tabs_.clear(); }
  [[nodiscard]] std::vector<ConnectionId> connections() const;

  void hear(ConnectionId connection, const Heard& message);
  std::string next_request(ConnectionId connection);

  [[nodiscard]] const std::vector<std::string>& players() const { return players_; }
  [[nodiscard]] const std::vector<std::string>& tournaments() const { return tournaments_; }

 private:
  struct Tab {
    std::size_t person = 0;
    bool greeted = false;
    std::map<std::string, std::string> sides;  // by game
    std::map<std::string, int> my_turn;        // game → ply
    std::set<std::string> choosing;            // games
    std::string last_move = "{}";
  };

  void hear_of_game(Tab& tab, const Heard& message);
  void hear_of_tournament(const Heard& message);

  [[nodiscard]] std::string hello(const Tab& tab) const;
  std::string move(Tab& tab);
  std::string some_settings();
  std::string start_game();
  std::string act_on_lobby();
  std::string act_on_game();
  std::string create_tournament();
  std::string act_on_tournament();

  Dice& dice_;
  std::array<std::string, 5> tokens_;
  std::vector<std::string> players_;
  std::string newest_seek_;
  std::map<ConnectionId, Tab> tabs_;
  std::vector<std::string> games_;
  std::vector<std::string> tournaments_;
  std::vector<std::string> entrants_;  // of the newest tournament
  int names_taken_ = 0;
};

}  // namespace inarow::testing
