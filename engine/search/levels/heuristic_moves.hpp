// The moves of the levels that do not look ahead, which the others fall back on.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/search/evaluation/window_scores.hpp"
#include "engine/search/position/board.hpp"

namespace inarow::search {

// The win in one, or else the block of the opponent's, unless that is forbidden.
std::optional<Cell> win_or_block(const WindowScores& scores);

// Takes a win in one. Otherwise any of a few plausible cells, so it blocks only by luck.
Cell easy_move(const WindowScores& scores, std::uint64_t seed);

// Makes a fork or stops one, or else plays the best-scoring cell. Precondition: there is no `win_or_block`.
Cell medium_move(const WindowScores& scores, const Board& board, std::uint64_t seed);

}  // namespace inarow::search
