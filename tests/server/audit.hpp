// Remembers all that the server announced, and holds the database to it.
#pragma once

#include <map>
#include <set>
#include <string>

#include "tests/server/rig.hpp"

namespace inarow::testing {

// Throws std::runtime_error with `what`.
void expect(bool holds, std::string_view what);

// Every check throws on a violation.
class Audit {
 public:
  void hear(ConnectionId connection, const Heard& message);

  // Nothing announced is lost, each game has one legal history and at most one result, ratings count
  // each rated game once, and tournaments hold each of their games once.
  void check(Disk& disk) const;

  [[nodiscard]] const std::map<std::string, int>& reasons() const { return reasons_; }

 private:
  struct Announced {
    std::map<std::pair<int, int>, Cell> moves;  // by the number of take-backs before them, and by ply
    std::string result;
  };

  void note_move(Announced& game, int takebacks, int ply, Cell cell);

  std::map<std::string, Announced> games_;
  std::map<std::string, PlayerId> tokens_;
  std::map<std::pair<ConnectionId, std::string>, int> last_ply_;
  std::map<std::pair<ConnectionId, std::string>, int> takebacks_;
  std::set<std::pair<ConnectionId, std::string>> told_over_;
  std::map<std::string, int> reasons_;
};

}  // namespace inarow::testing
