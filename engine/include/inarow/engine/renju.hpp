// Renju's fouls: the moves that x may not make.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include <inarow/engine/rules.hpp>

namespace inarow {

// A move that is several of these counts as the first.
enum class Foul : std::uint8_t { overline, double_four, double_three };

// "an overline", "a double four" or "a double three".
std::string_view describe(Foul foul);

// A cell as x sees it. One that holds an o is blocked, and so is every cell off the board.
enum class RenjuPoint : std::uint8_t { free, x, blocked };

// The foul that an x on this free cell would be, on any board that can say what its cells hold.
// The test of threes tries at most 1,000 further moves; a cell that is not cleared by then is a double three.
std::optional<Foul> renju_foul(const std::function<RenjuPoint(Cell)>& board, Cell cell);

}  // namespace inarow
