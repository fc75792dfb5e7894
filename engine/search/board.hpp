// The position under search, which keeps every free cell's shapes and the evaluation up to date.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

#include <inarow/engine/rules.hpp>

#include "engine/search/meter.hpp"
#include "engine/search/position_table.hpp"
#include "engine/search/prospect.hpp"
#include "engine/search/shape.hpp"

namespace inarow::search {

// A cell's place in the walled board. Point 0 is wall, and stands for no move.
using Point = int;

// Either side may be placed at any time: whose turn it is belongs to the caller, which may pass.
class Board {
 public:
  static constexpr int line_count = 4;

  // The largest boards take milliseconds. So those past 30×30 give up once the meter is spent, which
  // returns false and leaves the board unusable until the next set-up.
  bool set_up(const Rules& rules, std::span<const Cell> moves, Meter* meter = nullptr);
  void place(Point point, Side side);
  // Takes back the latest `place`.
  void undo();

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] Point point_of(Cell cell) const { return (cell.row + 1) * stride_ + cell.col + 1; }
  [[nodiscard]] Cell cell_of(Point point) const { return {squares_[point].row, squares_[point].col}; }
  [[nodiscard]] int free_cells() const { return totals_.free_cells; }

  // The stone placed `back` placements before the latest, or 0 if it came with the set-up.
  [[nodiscard]] Point placed(std::size_t back) const {
    return back < placements_.size() ? placements_[placements_.size() - 1 - back].point : 0;
  }

  // The larger and the smaller of the distances in rows and in columns, up to `weights::farthest`.
  [[nodiscard]] std::pair<int, int> distances(Point from, Point to) const {
    const int rows = std::min(std::abs(squares_[to].row - squares_[from].row), weights::farthest);
    const int cols = std::min(std::abs(squares_[to].col - squares_[from].col), weights::farthest);
    return {std::max(rows, cols), std::min(rows, cols)};
  }

  // Which line holds both points within one window of k, or -1.
  [[nodiscard]] int line_between(Point from, Point to) const;

  [[nodiscard]] std::uint64_t key(Side to_move) const {
    return to_move == Side::x ? totals_.key : ~totals_.key;
  }
  [[nodiscard]] std::uint64_t key_after(Point point, Side side) const {
    return key(other(side)) ^ stone_key(point, side);
  }

  // These describe a free cell.
  [[nodiscard]] Shape shape(Point point, Side side, int line) const {
    return static_cast<Shape>(squares_[point].shapes[line] >> (4 * index(side)) & 15U);
  }
  [[nodiscard]] Threat threat(Point point, Side side) const { return prospect(point, side).threat; }
  [[nodiscard]] int promise(Point point, Side side) const {
    return prospect(point, side).attack + prospect(point, other(side)).defence;
  }

  // How many free cells offer the side exactly this threat, which must not be `none`.
  [[nodiscard]] int count(Side side, Threat threat) const { return totals_.counts[set_of(side, threat)]; }
  [[nodiscard]] bool has(Side side, Threat threat) const { return count(side, threat) > 0; }
  [[nodiscard]] bool can_make_four(Side side) const {
    return has(side, Threat::four) || has(side, Threat::linked_four) || has(side, Threat::four_three) ||
           has(side, Threat::open_four);
  }
  // Precondition: there is one.
  [[nodiscard]] Point first(Side side, Threat threat) const;

  // Visits the cells that offer the side `least` to `most`, strongest first. `visit` must not place.
  template <typename Visit>
  void for_each(Side side, Threat least, Threat most, Visit visit) const {
    for (int threat = static_cast<int>(most); threat >= static_cast<int>(least); --threat) {
      const int set = set_of(side, static_cast<Threat>(threat));
      for (int left = totals_.counts[set], word = 0; left > 0; ++word) {
        for (std::uint64_t bits = sets_[word][set]; bits != 0; bits &= bits - 1, --left) {
          visit(word * 64 + std::countr_zero(bits));
        }
      }
    }
  }

  template <typename Visit>
  void for_each_free(Visit visit) const {
    for (Point point = 0; point < static_cast<Point>(stones_.size()); ++point) {
      if (stones_[point] == Stone::none) visit(point);
    }
  }

  // A bit for each forcing threat that the mover can make, then for each that the waiter can.
  [[nodiscard]] unsigned threats_on_offer(Side to_move) const;

  // A guess at the mover's advantage; 200 multiplies the odds of winning by e.
  [[nodiscard]] int evaluate(Side to_move) const;

 private:
  static constexpr int set_count = 2 * threat_count;

  struct Square {
    std::array<std::uint8_t, line_count> shapes{};  // x's in the low half of each, o's in the high
    std::array<ShapeCode, 2> codes{};
    std::uint8_t row = 0;
    std::uint8_t col = 0;
  };
  struct Totals {
    std::uint64_t key = 0;
    std::array<int, 2> balance{};  // by the side to move
    std::array<std::int16_t, set_count> counts{};
    int free_cells = 0;
  };
  struct Change {
    Point point = 0;
    Square before;
  };
  struct Placement {
    Point point = 0;
    std::size_t changes = 0;
    Totals before;
  };

  static constexpr int index(Side side) { return static_cast<int>(side); }
  static constexpr int set_of(Side side, Threat threat) { return 2 * static_cast<int>(threat) + index(side); }
  static constexpr std::uint64_t stone_key(Point point, Side side) {
    return scramble(2 * point + index(side));
  }
  [[nodiscard]] const Prospect& prospect(Point point, Side side) const {
    return prospects_[squares_[point].codes[index(side)]];
  }

  void lay_out(const Rules& rules);
  [[nodiscard]] int slot_of(Point point, int line) const;
  void toggle_in_lines(Point point, Stone stone);
  [[nodiscard]] std::uint64_t read_line(int first_slot) const;
  [[nodiscard]] std::uint8_t scan_shapes(Point point, int line) const;
  std::uint8_t shapes_at(Point point, int line, std::uint64_t window);
  void reshape(Point point, int line, std::uint8_t shapes);
  void recode(Point point, Side side, ShapeCode code);
  void toggle_in_set(Point point, Side side, Threat threat);

  Rules rules_{.size = 0};
  int stride_ = 0;
  int reach_ = 0;  // how far along a line a stone affects shapes
  std::array<int, line_count> steps_{};
  std::span<const Prospect> prospects_;
  std::span<const std::int16_t> threat_worths_;

  std::vector<Stone> stones_;
  std::vector<Square> squares_;
  std::vector<std::array<std::uint64_t, set_count>> sets_;  // a bit a point, for each side and threat
  Totals totals_;

  // Every line again at two bits a cell, so that a cell's neighbours can be read as one number, and the
  // shapes met so far for each such number. Empty where k makes those numbers too large.
  std::vector<std::uint8_t> lines_;
  std::vector<std::uint8_t> known_shapes_;

  std::vector<Change> changes_;
  std::vector<Placement> placements_;
};

}  // namespace inarow::search
