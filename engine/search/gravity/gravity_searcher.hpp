// All computer play under gravity: what `Searcher` is asked, for the games in which marks fall.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <inarow/engine/rules.hpp>

#include "engine/search/gravity/drop_search.hpp"
#include "engine/search/gravity/four_solver.hpp"
#include "engine/search/level.hpp"
#include "engine/search/limits/budget.hpp"
#include "engine/search/review/review.hpp"

namespace inarow::search {

// Owns the tables, of bounded size, that searches reuse. One thread at a time.
// `moves` are a legal game on 3 to 100 rows and columns with k from 3; only `review` and `analyse`
// take a finished one.
class GravitySearcher {
 public:
  // Always a legal move, even past the deadline. The seed varies the games.
  Cell choose(const Rules& rules, std::span<const Cell> moves, Level level, const Budget& budget,
              std::uint64_t seed);

  // True only when proven: `side` has no line left to fill, or a brief search shows that it cannot force a
  // win.
  bool cannot_win(const Rules& rules, std::span<const Cell> moves, Side side, const Budget& budget);

  // One review a position, from the empty board to the last. Earlier calls make no difference to it.
  std::vector<Review> review(const Rules& rules, std::span<const Cell> moves, const Budget& budget);

  // What can be said about the last position. Earlier calls make no difference to it.
  Analysis analyse(const Rules& rules, std::span<const Cell> moves, const Budget& budget);

  // The positions searched in all calls so far.
  [[nodiscard]] std::int64_t nodes_searched() const;

 private:
  // Both give null if the rules fit no solver. A new one has an empty table.
  FourSolver* new_solver(const Rules& rules);
  FourSolver* solver_for(const Rules& rules);

  std::optional<FourSolver> solver_;
  std::int64_t past_solvers_nodes_ = 0;
  DropSearch search_;
};

// A sensible move without search, cheap enough for a thread that must not block: it wins or blocks in one.
Cell quick_drop(const Rules& rules, std::span<const Cell> moves, std::uint64_t seed);

}  // namespace inarow::search
