// The evaluation's and the move ordering's numbers.
#pragma once

#include <array>
#include <cstdint>

#include "engine/search/prospect.hpp"

namespace inarow::search::weights {

// Weights are this many times finer than the scores that they add up to.
inline constexpr int fineness = 8;

// A cell scores the sum over its six pairs of lines. Rows are the better shape, columns the other.
using ByPair = std::array<std::array<std::int16_t, shape_count - 1>, shape_count - 1>;
using ByThreat = std::array<std::int16_t, threat_count>;

inline constexpr ByPair moving{{
    {0},
    {0, 0},
    {1, 1, 2},
    {3, 3, 4, 22},
    {8, 8, 9, 26, 52},
    {12, 12, 13, 30, 56, 78},
    {13, 13, 14, 32, 57, 79, 87},
    {37, 37, 38, 55, 81, 103, 110, 238},
    {43, 43, 44, 62, 87, 109, 117, 245, 282},
    {43, 43, 44, 62, 87, 109, 117, 245, 282, 282},
    {200, 200, 201, 218, 244, 266, 273, 402, 438, 438, 1300},
}};

inline constexpr ByPair waiting{{
    {0},
    {0, 0},
    {1, 1, 2},
    {3, 3, 4, 13},
    {6, 6, 7, 17, 30},
    {9, 9, 10, 19, 33, 43},
    {9, 9, 10, 20, 33, 44, 47},
    {23, 23, 24, 34, 47, 58, 61, 117},
    {28, 28, 29, 39, 52, 63, 66, 122, 142},
    {30, 30, 31, 41, 54, 65, 67, 123, 143, 150},
    {67, 67, 68, 77, 91, 101, 104, 160, 180, 187, 333},
}};

inline constexpr ByPair attack{{
    {0},
    {1, 3},
    {3, 5, 7},
    {8, 9, 11, 26},
    {20, 21, 23, 38, 64},
    {27, 28, 30, 44, 71, 85},
    {27, 28, 30, 44, 71, 85, 85},
    {57, 58, 60, 74, 101, 115, 115, 181},
    {67, 68, 70, 84, 111, 125, 125, 191, 213},
    {43, 45, 47, 61, 87, 102, 102, 152, 162, 139},
    {200, 201, 203, 218, 244, 259, 259, 325, 347, 295, 640},
}};

inline constexpr ByPair defence{{
    {0},
    {1, 1},
    {2, 2, 3},
    {5, 5, 6, 15},
    {12, 13, 14, 22, 38},
    {15, 16, 17, 26, 42, 49},
    {17, 17, 18, 27, 43, 50, 53},
    {40, 41, 42, 50, 66, 74, 77, 128},
    {50, 51, 52, 60, 76, 84, 87, 138, 160},
    {33, 34, 35, 44, 60, 67, 70, 113, 123, 107},
    {100, 101, 102, 110, 126, 134, 137, 188, 210, 173, 320},
}};

// For having at least one cell of a kind.
inline constexpr ByThreat moving_has{};
inline constexpr ByThreat waiting_has{};

}  // namespace inarow::search::weights
