// The verdict on a list of moves, A first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <inarow/engine/game.hpp>

namespace inarow {

enum class Verdict : std::uint8_t { a, b, draw, pending };

struct IllegalMove {
  std::size_t number = 0;  // 1 for the first move
  Illegal cause = Illegal::game_over;
};

struct Judgement {
  // With an illegal move, this describes the board before it.
  Verdict verdict = Verdict::pending;
  std::optional<IllegalMove> illegal;
};

// Under renju a foul is no illegal move: it loses, and so ends the game.
// Throws std::out_of_range for rules that are not valid.
Judgement judge(std::span<const Cell> moves, Rules rules = {});

// "A", "B", "Draw" or "Pending".
std::string_view name_of(Verdict verdict);

}  // namespace inarow
