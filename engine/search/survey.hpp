// One pass over a position's windows of k cells, giving a rough worth to every free cell for any k.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <inarow/engine/rules.hpp>

#include "engine/search/shape.hpp"

namespace inarow::search {

// Takes time in proportion to the board's area, whatever k is.
class Survey {
 public:
  Survey(const Rules& rules, std::span<const Cell> moves);

  [[nodiscard]] Side turn() const { return turn_; }

  // Whether some window could still become the side's winning line.
  [[nodiscard]] bool has_room(Side side) const { return view(side).has_room; }
  [[nodiscard]] std::optional<Cell> win_in_one(Side side) const { return view(side).win; }

  // What playing here does for the mover's windows and against the opponent's, blurred by the seed.
  [[nodiscard]] std::int64_t worth(Cell cell, std::uint64_t seed) const;

  // Up to `most` free cells, worthiest first.
  [[nodiscard]] std::vector<Cell> best_cells(std::size_t most, std::uint64_t seed) const;

  // The worthiest of these cells, which must not be none.
  [[nodiscard]] Cell best_of(std::span<const Cell> cells, std::uint64_t seed) const;

 private:
  struct View {
    std::vector<std::int32_t> worth;
    std::optional<Cell> win;
    bool has_room = false;
  };

  [[nodiscard]] const View& view(Side side) const { return views_[static_cast<std::size_t>(side)]; }
  void scan_line(Cell start, Cell step, Side side);

  Rules rules_;
  Side turn_;
  std::vector<Stone> stones_;
  std::array<View, 2> views_;
};

}  // namespace inarow::search
