// A rough score for every free cell, from the windows of k cells through it that a side could still fill.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <inarow/engine/rules.hpp>

#include "engine/search/patterns/stone.hpp"

namespace inarow::search {

// Built in one pass, in time proportional to the board's area whatever k is. Unlike shapes, which appear
// only within four stones of a win, it tells cells apart from the first move on.
class WindowScores {
 public:
  // Throws std::out_of_range for a board larger than 100×100.
  WindowScores(const Rules& rules, std::span<const Cell> moves);

  [[nodiscard]] Side turn() const { return turn_; }

  // Whether some window could still become the side's winning line.
  [[nodiscard]] bool has_live_window(Side side) const { return of(side).has_live_window; }
  [[nodiscard]] bool is_dead_draw() const { return !has_live_window(Side::x) && !has_live_window(Side::o); }
  [[nodiscard]] std::optional<Cell> win_in_one(Side side) const { return of(side).win_in_one; }

  // For the side to move, on a free cell.
  [[nodiscard]] bool is_forbidden(Cell cell) const;

  // These rank the legal cells for the side to move. The seed adds noise, so that games vary.
  [[nodiscard]] std::vector<Cell> best_cells(std::size_t max_count, std::uint64_t seed) const;
  [[nodiscard]] Cell best_cell(std::uint64_t seed) const { return best_cells(1, seed).front(); }
  // Precondition: `cells` is not empty, and all are legal.
  [[nodiscard]] Cell best_among(std::span<const Cell> cells, std::uint64_t seed) const;

 private:
  struct SideScores {
    std::vector<std::int32_t> by_cell;  // the sum over the live windows through each
    std::optional<Cell> win_in_one;
    bool has_live_window = false;
  };

  [[nodiscard]] const SideScores& of(Side side) const { return sides_[index_of(side)]; }
  void scan_board(Side side);
  void scan_line(Cell start, Cell step, Side side);
  [[nodiscard]] std::int64_t move_score(Cell cell, std::uint64_t seed) const;

  Rules rules_;
  Side turn_ = Side::x;
  std::vector<Stone> stones_;
  std::array<SideScores, 2> sides_;
};

}  // namespace inarow::search
