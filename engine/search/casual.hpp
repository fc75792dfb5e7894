// The players that do not search: easy, medium and the instant fallback.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/search/board.hpp"
#include "engine/search/survey.hpp"

namespace inarow::search {

// The win in one, or else the block of the opponent's.
std::optional<Cell> urgent_move(const Survey& survey);

// Takes a win in one. Otherwise any of a handful of plausible cells, so it blocks only by luck.
Cell easy_move(const Survey& survey, std::uint64_t seed);

// Makes a fork or stops one, or else plays the worthiest cell. Precondition: there is no urgent move.
Cell medium_move(const Survey& survey, const Board& board, std::uint64_t seed);

}  // namespace inarow::search
