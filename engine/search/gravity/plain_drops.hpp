// The drops that are chosen without a search.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/gravity/drop_board.hpp"

namespace inarow::search {

// A column in which the side would win at once, were it to move.
std::optional<int> winning_drop(const DropBoard& board, Side side);

// The columns worth a thought, likeliest first, and never none: a win, else a block, else those that give
// the opponent no win on top, else all. The seed blurs the order.
std::vector<int> sensible_drops(const DropBoard& board, std::uint64_t seed);

// A win in one, else one of the few likeliest columns at random, so it blocks only by luck.
int easy_drop(const DropBoard& board, std::uint64_t seed);

}  // namespace inarow::search
