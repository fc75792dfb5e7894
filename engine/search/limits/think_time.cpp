#include "engine/search/limits/think_time.hpp"

#include <algorithm>

namespace inarow::search {
namespace {

using namespace std::chrono_literals;

constexpr auto untimed_think_time = 900ms;
constexpr auto max_think_time = 3000ms;  // nobody likes to wait, however long the clock
constexpr auto min_margin = 50ms;
constexpr int expected_moves_left = 25;

}  // namespace

std::chrono::milliseconds think_time(const std::optional<TimeLeft>& clock) {
  if (!clock) return untimed_think_time;

  // The margin covers the move's way to the server.
  const auto margin = std::max(min_margin, clock->remaining / 8);
  const auto usable = std::max(0ms, clock->remaining - margin);
  if (clock->per_move) return std::min(usable, max_think_time);

  // The increment comes only after the move, so however large it is, half the clock is kept.
  const auto even_share = usable / expected_moves_left + clock->increment * 3 / 4;
  return std::min({even_share, usable / 2, max_think_time});
}

}  // namespace inarow::search
