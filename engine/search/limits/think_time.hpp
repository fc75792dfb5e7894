// Time management: how much of its clock an opponent spends on one move.
#pragma once

#include <chrono>
#include <optional>

namespace inarow::search {

// The time that the side to move has left, and what it gets back for moving.
struct TimeLeft {
  std::chrono::milliseconds remaining{};
  std::chrono::milliseconds increment{};
  bool per_move = false;
};

// How long to think about this move, leaving a margin: about a second when untimed.
std::chrono::milliseconds think_time(const std::optional<TimeLeft>& clock);

}  // namespace inarow::search
