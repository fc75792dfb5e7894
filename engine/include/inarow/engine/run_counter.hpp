// The counter for k in a row on a larger board: O(1) a move whatever k is.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

#include <inarow/engine/rules.hpp>

namespace inarow {

// Keeps each run's length at its two ends. A free cell can only touch a run at an end, so the
// lengths left behind inside a run are never read. Memory grows with the moves, not the board.
class RunCounter {
 public:
  // Throws std::out_of_range for rules that are not valid.
  explicit RunCounter(Rules rules);

  // Returns whether this move makes a winning run. Throws std::out_of_range for a cell off the board.
  // Precondition: the cell is free.
  bool move(Cell cell, Side side);

 private:
  struct Mark {
    Side side = Side::x;
    std::array<int, directions.size()> run{};
  };

  [[nodiscard]] int run_ending_at(Cell cell, Side side, std::size_t direction) const;

  Rules rules_;
  std::unordered_map<std::int64_t, Mark, IndexHash> marks_;
};

}  // namespace inarow
