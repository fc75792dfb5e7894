#include "engine/search/levels/local_move.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>
#include <vector>

#include <inarow/engine/run_counter.hpp>

#include "engine/search/patterns/foul.hpp"
#include "engine/search/patterns/stone.hpp"

namespace inarow::search {
namespace {

Cell ahead(Cell cell, Cell step, int steps) {
  return {cell.row + steps * step.row, cell.col + steps * step.col};
}

Cell reversed(Cell step) { return {-step.row, -step.col}; }

class Stones {
 public:
  Stones(const Rules& rules, std::span<const Cell> moves) : rules_(rules), stones_(rules.cell_count()) {
    for (int ply = 0; const Cell cell : moves) stones_[rules.index(cell)] = stone_of(side_after(ply++));
  }

  [[nodiscard]] Stone at(Cell cell) const {
    return rules_.contains(cell) ? stones_[rules_.index(cell)] : Stone::wall;
  }

  // How many such stones follow the cell without a gap.
  [[nodiscard]] int run_after(Cell cell, Cell step, Stone stone) const {
    int length = 0;
    while (at(ahead(cell, step, length + 1)) == stone) ++length;
    return length;
  }

  [[nodiscard]] bool is_legal(Cell cell, Side side) const {
    if (at(cell) != Stone::none) return false;
    return !can_foul(rules_, side) || !is_foul(cell, [this](Cell seen) { return at(seen); });
  }

  [[nodiscard]] Cell first_legal(Side side) const {
    for (int index = 0; index < rules_.cell_count(); ++index) {
      const Cell cell{index / rules_.cols(), index % rules_.cols()};
      if (is_legal(cell, side)) return cell;
    }
    throw std::logic_error("the game is over");
  }

 private:
  Rules rules_;
  std::vector<Stone> stones_;
};

// A line that lacks one stone lacks it at an end of each of its runs, so no other cell can complete it.
std::vector<Cell> free_ends_of_runs(const Stones& stones, std::span<const Cell> through) {
  std::vector<Cell> ends;
  for (const Cell cell : through) {
    for (const Cell direction : directions) {
      for (const Cell step : {direction, reversed(direction)}) {
        const Cell end = ahead(cell, step, stones.run_after(cell, step, stones.at(cell)) + 1);
        if (stones.at(end) == Stone::none) ends.push_back(end);
      }
    }
  }
  return ends;
}

struct Gain {
  bool wins = false;
  int longest_run = 0;
};

Gain gain_from(Cell cell, Side side, const Stones& stones, const Rules& rules) {
  Gain gain;
  for (const Cell step : directions) {
    const int run = 1 + stones.run_after(cell, step, stone_of(side)) +
                    stones.run_after(cell, reversed(step), stone_of(side));
    gain.wins = gain.wins || rules.wins(run, side);
    gain.longest_run = std::max(gain.longest_run, run);
  }
  return gain;
}

}  // namespace

Cell local_move(const Rules& rules, std::span<const Cell> moves) {
  if (moves.empty()) return {rules.rows() / 2, rules.cols() / 2};
  const Stones stones(rules, moves);
  const Side side = side_after(static_cast<int>(moves.size()));
  std::vector<Cell> cells = free_ends_of_runs(stones, moves.last(std::min<std::size_t>(2, moves.size())));
  std::erase_if(cells, [&](Cell cell) { return !stones.is_legal(cell, side); });
  if (cells.empty()) return stones.first_legal(side);

  return std::ranges::max(cells, {}, [&](Cell cell) {
    const Gain own = gain_from(cell, side, stones, rules);
    const Gain theirs = gain_from(cell, other(side), stones, rules);
    return std::tuple(own.wins, theirs.wins, std::max(own.longest_run, theirs.longest_run), own.longest_run);
  });
}

}  // namespace inarow::search
