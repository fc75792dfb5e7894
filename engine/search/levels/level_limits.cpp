#include "engine/search/levels/level_limits.hpp"

#include <limits>

#include "engine/search/hashing/splitmix.hpp"

namespace inarow::search {
namespace {

constexpr std::int64_t no_limit = std::numeric_limits<std::int64_t>::max();

struct Limits {
  std::int64_t per_move = 0;
  std::int64_t per_opening = 0;
  std::uint64_t percent_perfect = 0;
};

Limits limits_of(Level level) {
  switch (level) {
    case Level::club: return {.per_move = 40, .per_opening = 10'000, .percent_perfect = 40};
    case Level::expert: return {.per_move = 2000, .per_opening = 100'000, .percent_perfect = 80};
    case Level::hard: return {.per_move = no_limit, .per_opening = no_limit, .percent_perfect = 100};
    case Level::easy:
    case Level::medium: break;
  }
  return {};
}

}  // namespace

std::int64_t nodes_per_move(Level level) { return limits_of(level).per_move; }

std::int64_t nodes_per_opening(Level level) { return limits_of(level).per_opening; }

// The seed is inverted so that this is independent of the pick among the moves.
bool asks_solver(Level level, std::uint64_t seed) {
  return splitmix(~seed) % 100 < limits_of(level).percent_perfect;
}

}  // namespace inarow::search
