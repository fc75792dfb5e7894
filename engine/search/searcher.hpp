// What the rest of the program asks of the search: a move, a swap2 opening, a view on a draw, an analysis.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <inarow/engine/rules.hpp>
#include <inarow/engine/swap2.hpp>

#include "engine/search/level.hpp"
#include "engine/search/limits/budget.hpp"
#include "engine/search/limits/think_time.hpp"
#include "engine/search/review/review.hpp"

namespace inarow::search {

// Whether every question about this board is answered exactly, in about a millisecond.
bool is_solved(const Rules& rules);

// Whether `Searcher::choose`, `lay` and `choose_side` need only milliseconds, whatever their budget.
bool moves_at_once(const Rules& rules, Level level);

// Picks the method for each question, and owns the tables, of bounded size, that searches reuse.
// One thread at a time. A solved board is solved whatever the budget.
// `moves` are a legal game on a board with sides of up to 100 and k from 3. Only `review` and `analyse` take
// a finished one.
class Searcher {
 public:
  Searcher();
  ~Searcher();
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;

  // Always a legal move, even past the deadline. The seed varies the games. The opening rule is ignored.
  Cell choose(const Rules& rules, std::span<const Cell> moves, Level level, const Budget& budget,
              std::uint64_t seed);

  // The next of swap2's marks: the first to third for the opener, the fourth and fifth after `more`.
  // The calls for one opening need share neither seed nor searcher.
  Cell lay(const Rules& rules, std::span<const Cell> moves, Level level, const Budget& budget,
           std::uint64_t seed);

  // Swap2's choice at three marks, or at five, where it is never `more`.
  Choice choose_side(const Rules& rules, std::span<const Cell> moves, Level level, const Budget& budget,
                     std::uint64_t seed);

  // True only when proven: `side` has no line left to fill, or cannot force a win on a solved board.
  bool cannot_win(const Rules& rules, std::span<const Cell> moves, Side side, const Budget& budget);

  // One review a position, from the empty board to the last. It counts positions, not time, so a game always
  // gets the same review unless `stop`, which may be null, is set. It takes up to about 2 s.
  std::vector<Review> review(const Rules& rules, std::span<const Cell> moves, const std::atomic<bool>* stop);

  // The same, ending sooner if the budget does.
  std::vector<Review> review(const Rules& rules, std::span<const Cell> moves, const Budget& budget);

  // The position after the moves. Its `line` is legal, and empty only if the game is over.
  Analysis analyse(const Rules& rules, std::span<const Cell> moves, const Budget& budget);

  // The positions searched in all calls so far, not counting those on solved boards.
  [[nodiscard]] std::int64_t nodes_searched() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// A legal move without search, cheap enough for a thread that must not block: it wins or blocks in one.
// Past 20×20 it sees only the wins that the last two moves made possible.
Cell quick_move(const Rules& rules, std::span<const Cell> moves, std::uint64_t seed);

}  // namespace inarow::search
