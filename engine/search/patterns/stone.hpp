// What a cell of the search's boards can hold, and the sides as indices.
#pragma once

#include <array>
#include <cstdint>

#include <inarow/engine/rules.hpp>

namespace inarow::search {

// The values fit in two bits, and `none` is 0: `PackedLines` relies on both.
enum class Stone : std::uint8_t { none, x, o, wall };

constexpr Stone stone_of(Side side) { return side == Side::x ? Stone::x : Stone::o; }

inline constexpr std::array both_sides{Side::x, Side::o};

constexpr int index_of(Side side) { return static_cast<int>(side); }

}  // namespace inarow::search
