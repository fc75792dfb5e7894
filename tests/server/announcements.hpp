// Holds what the server says of names and tournaments to what it said before, across crashes too.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tests/server/rig.hpp"

namespace inarow::testing {

// How often each thing was seen to happen, so that a test can tell that it was tried at all.
using Sightings = std::map<std::string, int>;

// `hear` throws on a violation.
class Announcements {
 public:
  void hear(const Heard& message);

  [[nodiscard]] const Sightings& sightings() const { return sightings_; }

 private:
  struct Tournament {
    std::vector<std::vector<Cell>> openings;
    std::set<std::string> removed;
    std::map<std::string, std::string> names;  // by id, from the start on
    std::set<std::string> games;
    int games_played = 0;
    bool finished = false;
  };

  void hear_name(const JsonValue& player);
  void hear_tournament(const Heard& message);
  void hear_standings(Tournament& tournament, const Heard& message);
  void hear_tournament_game(const Heard& message);

  std::map<std::string, int> name_numbers_;  // by player
  std::map<std::string, Tournament> tournaments_;
  Sightings sightings_;
};

}  // namespace inarow::testing
