// The margins and formulas that make alpha-beta selective.
// They were tuned together in self-play, so a change to any of them needs a match to prove it.
#pragma once

#include <bit>

#include "engine/search/patterns/threat.hpp"

namespace inarow::search::pruning {

// Depth is counted in quarters of a ply, so that forcing play can cost less than a whole one.
inline constexpr int one_ply = 4;

// Extensions: a four, and more so the answer to an open three, uses up less depth than other moves.
constexpr int depth_cost(Threat made, bool facing_open_three) {
  constexpr int four_cost = 3;
  constexpr int defence_cost = 1;
  if (made >= Threat::four) return four_cost;
  return facing_open_three ? defence_cost : one_ply;
}

// How far above beta the static score must be for the node to fail high unsearched.
constexpr int reverse_futility_margin(int depth) { return 15 * depth; }

// How far below alpha it must be for the node to fail low unsearched.
constexpr int razoring_margin(int depth) { return 60 * depth; }

// How far below alpha it must be for moves that force nothing to be skipped.
constexpr int futility_margin(int depth) { return 18 * depth; }

inline constexpr int min_null_move_depth = 2 * one_ply;
constexpr int null_move_cost(int depth) { return 7 + depth / 4; }

// In the next two, `priority_gap` is how far the move's priority is below the node's highest.

// Late move pruning: whether this move and all after it are skipped.
constexpr bool is_too_late(int depth, int moves_tried, int priority_gap) {
  const int max_moves = 4 + depth * 3 / 4;
  const int max_gap = 18 + depth * 7 / 4;
  return moves_tried >= max_moves || priority_gap > max_gap;
}

constexpr int late_move_reduction(int depth, int moves_tried, int priority_gap) {
  constexpr int min_depth = 2 * one_ply;
  constexpr int gap_per_reduction = 20;
  if (depth < min_depth) return 0;
  const auto log = [](int number) { return static_cast<int>(std::bit_width(static_cast<unsigned>(number))); };
  return log(depth / one_ply) * log(moves_tried) + priority_gap / gap_per_reduction;
}

// From this depth on, an iteration starts with a window around the last score, widened whenever it fails.
inline constexpr int min_aspiration_depth = 4 * one_ply;
inline constexpr int first_aspiration_margin = 60;
inline constexpr int aspiration_growth = 4;

// Priority for the move that last caused a cutoff at the same ply.
inline constexpr int killer_bonus = 10;

}  // namespace inarow::search::pruning
