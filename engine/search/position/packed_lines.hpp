// Every line of the board at two bits a cell, so that a cell's neighbours can be read as one number.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include <inarow/engine/rules.hpp>

#include "engine/search/patterns/shape.hpp"
#include "engine/search/patterns/stone.hpp"

namespace inarow::search {

// The cells of one line within `radius` of a centre, the first in the lowest bits.
struct LineSegment {
  static constexpr int radius = 10;
  static constexpr int bits_per_cell = 2;

  // Precondition: the centre is free.
  [[nodiscard]] LineSegment with_centre(Stone stone) const {
    return {bits | static_cast<std::uint64_t>(stone) << (radius * bits_per_cell)};
  }

  // The `count` cells on each side of the one at `offset` from the centre, without that cell itself.
  // Precondition: they are all within the radius.
  [[nodiscard]] std::uint64_t neighbours(int offset, int count) const {
    const int width = count * bits_per_cell;
    const std::uint64_t mask = (std::uint64_t{1} << width) - 1;
    const std::uint64_t from_first = bits >> ((radius + offset - count) * bits_per_cell);
    return (from_first & mask) | (from_first >> bits_per_cell & mask << width);
  }

  std::uint64_t bits = 0;
};

// The lines lie end to end, with a segment's radius of wall before each and after the last.
class PackedLines {
 public:
  // Makes every cell wall, in a square of this side. A rectangle uses its top left.
  void reset(int size) {
    size_ = size;
    const int slots = (direction_count * lines_per_direction() + 1) * slots_per_line();
    constexpr std::uint8_t four_walls = 0xff;
    bytes_.assign(slots / slots_per_byte + sizeof(LineSegment), four_walls);
  }

  // Puts the stone on a free cell, or takes it off again, in all four of the cell's lines.
  void toggle(Cell cell, Stone stone) {
    for (const unsigned slot : slots_of(cell)) {
      bytes_[slot / slots_per_byte] ^= static_cast<unsigned>(stone) << shift_of(slot);
    }
  }

  // By direction.
  [[nodiscard]] std::array<LineSegment, direction_count> segments_around(Cell cell) const {
    const auto slots = slots_of(cell);
    return {segment_around(slots[0]), segment_around(slots[1]), segment_around(slots[2]),
            segment_around(slots[3])};
  }

 private:
  static constexpr int slots_per_byte = 8 / LineSegment::bits_per_cell;

  static constexpr unsigned shift_of(unsigned slot) {
    return slot % slots_per_byte * LineSegment::bits_per_cell;
  }

  // As many as the diagonals need. Slots that no cell uses stay wall.
  [[nodiscard]] int lines_per_direction() const { return 2 * size_; }
  [[nodiscard]] int slots_per_line() const { return LineSegment::radius + size_; }

  [[nodiscard]] std::array<unsigned, direction_count> slots_of(Cell cell) const {
    const auto slot = [this](int direction, int line, int along) {
      const int line_start = (direction * lines_per_direction() + line) * slots_per_line();
      return static_cast<unsigned>(line_start + LineSegment::radius + along);
    };
    const auto [row, col] = cell;
    return {slot(0, row, col), slot(1, col, row), slot(2, row - col + size_, row), slot(3, row + col, row)};
  }

  [[nodiscard]] LineSegment segment_around(unsigned slot) const {
    const unsigned first = slot - LineSegment::radius;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &bytes_[first / slots_per_byte], sizeof bits);
    if constexpr (std::endian::native == std::endian::big) bits = __builtin_bswap64(bits);
    return {bits >> shift_of(first)};
  }

  int size_ = 0;
  std::vector<std::uint8_t> bytes_;
};

}  // namespace inarow::search
