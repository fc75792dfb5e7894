// What the rest of the program asks of the search: a move, a view on a draw, a review of a game.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <inarow/engine/rules.hpp>

#include "engine/search/level.hpp"
#include "engine/search/limits/budget.hpp"
#include "engine/search/limits/think_time.hpp"
#include "engine/search/review/review.hpp"

namespace inarow::search {

// Whether every question about this board is answered exactly, in about a millisecond.
bool is_solved(const Rules& rules);

// Whether `Searcher::choose` needs only milliseconds, whatever its budget.
bool moves_at_once(const Rules& rules, Level level);

// Picks the method for each question, and owns the tables, of bounded size, that searches reuse.
// One thread at a time. 3×3 and 4×4 are solved whatever the budget.
// `moves` are a legal game on a board of 3 to 100 with k from 3; only `review` takes a finished one.
class Searcher {
 public:
  Searcher();
  ~Searcher();
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;

  // Always a legal move, even past the deadline. The seed varies the games.
  Cell choose(const Rules& rules, std::span<const Cell> moves, Level level, const Budget& budget,
              std::uint64_t seed);

  // True only when proven: `side` has no line left to fill, or cannot force a win on a solved board.
  bool cannot_win(const Rules& rules, std::span<const Cell> moves, Side side, const Budget& budget);

  // One review a position, from the empty board to the last.
  std::vector<Review> review(const Rules& rules, std::span<const Cell> moves, const Budget& budget);

  // The positions searched in all calls so far, not counting those on 3×3 and 4×4.
  [[nodiscard]] std::int64_t nodes_searched() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// A sensible move without search, cheap enough for a thread that must not block: it wins or blocks in one.
// Past 20×20 it sees only the wins that the last two moves made possible.
Cell quick_move(const Rules& rules, std::span<const Cell> moves, std::uint64_t seed);

}  // namespace inarow::search
