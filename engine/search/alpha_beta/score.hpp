// The scale of alpha-beta's scores, which are always for the side to move.
#pragma once

namespace inarow::search {

// A win scores this less the plies to it from the root, so a quicker one scores more. It fits in 16 bits.
inline constexpr int win_score = 30'000;
// Scores this far from 0 are wins or losses.
inline constexpr int decisive_score = 29'000;
// Static evaluations are clamped to this, so that none is taken for a win.
inline constexpr int max_static_score = 10'000;

constexpr int win_at(int ply) { return win_score - ply; }
constexpr int loss_at(int ply) { return -win_at(ply); }

constexpr bool is_win(int score) { return score >= decisive_score; }
constexpr bool is_loss(int score) { return score <= -decisive_score; }
constexpr bool is_decisive(int score) { return is_win(score) || is_loss(score); }

// The table counts the plies to a win from the stored position, which may be met again at another ply.
constexpr int score_to_table(int score, int ply) {
  if (is_win(score)) return score + ply;
  return is_loss(score) ? score - ply : score;
}
constexpr int score_from_table(int score, int ply) { return score_to_table(score, -ply); }

}  // namespace inarow::search
