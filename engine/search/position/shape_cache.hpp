// Remembers the shapes that each arrangement of a cell's neighbours along a line gives it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <inarow/engine/rules.hpp>

#include "engine/search/patterns/shape.hpp"
#include "engine/search/position/packed_lines.hpp"

namespace inarow::search {

// Both sides' shapes on one cell along one line, in one byte.
class ShapePair {
 public:
  constexpr ShapePair() = default;
  constexpr ShapePair(Shape x, Shape o)
      : bits_(static_cast<std::uint8_t>(static_cast<int>(x) | static_cast<int>(o) << bits_per_shape)) {}

  [[nodiscard]] constexpr Shape of(Side side) const {
    return static_cast<Shape>(bits_ >> (index_of(side) * bits_per_shape) & shape_mask);
  }

  friend bool operator==(ShapePair, ShapePair) = default;

 private:
  friend class ShapeCache;
  static constexpr int bits_per_shape = 4;
  static constexpr int shape_mask = (1 << bits_per_shape) - 1;
  static_assert(shape_count <= shape_mask, "all ones must be free to mean unknown");

  constexpr explicit ShapePair(std::uint8_t bits) : bits_(bits) {}

  std::uint8_t bits_ = 0;
};

// Where k is large there are too many arrangements to remember, and every lookup scans the line.
class ShapeCache {
 public:
  ShapeCache() = default;
  explicit ShapeCache(const Rules& rules);

  // The free cell is given twice, and both must show the same stones: as `cell` and `step` for `shape_at`,
  // and as an offset, of at most the rules' `shape_radius`, from the centre of `segment`.
  ShapePair shapes_at(const Stone* cell, std::ptrdiff_t step, LineSegment segment, int offset) {
    if (radius_ > max_radius) return scan(cell, step);
    std::uint8_t& entry = entries_[segment.neighbours(offset, radius_)];
    if (entry == unknown) entry = scan(cell, step).bits_;
    return ShapePair(entry);
  }

 private:
  // A segment must hold the neighbours of every cell that its centre affects. This gives 2^20 entries.
  static constexpr int max_radius = LineSegment::radius / 2;
  static constexpr std::uint8_t unknown = 0xff;

  [[nodiscard]] ShapePair scan(const Stone* cell, std::ptrdiff_t step) const;

  Rules rules_;
  int radius_ = 0;
  std::vector<std::uint8_t> entries_;
};

}  // namespace inarow::search
