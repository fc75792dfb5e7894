// What the rest of the program asks of the search: a move, a view on a draw, a review of a game.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <inarow/engine/rules.hpp>

#include "engine/search/level.hpp"

namespace inarow::search {

// A search returns its best answer so far at the deadline, or once `stop` is set.
struct Budget {
  std::chrono::steady_clock::time_point deadline;
  const std::atomic<bool>* stop = nullptr;
  // A limit on the positions visited, for searches that must be repeatable.
  std::int64_t nodes = std::numeric_limits<std::int64_t>::max();
};

// A position's result under best play, where proven, and the moves known to keep it.
struct Review {
  std::optional<Outcome> value;
  std::vector<Cell> best;
  // Only where the move played turned an unproven position into a proven loss: moves after which the
  // bounded search found no forced win for the opponent, likeliest first. This is not a proof.
  std::vector<Cell> holds;
};

// Owns the tables, of bounded size, that searches reuse. One thread at a time.
// `moves` are a legal game on a board of 3 to 100 with k from 3; only `review` takes a finished one.
class Searcher {
 public:
  Searcher();
  ~Searcher();
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;

  // Always a legal move, even past the deadline. The seed varies the games.
  Cell choose(const Rules& rules, std::span<const Cell> moves, Level level, Budget budget,
              std::uint64_t seed);

  // True only when proven: `side` has no line left to fill, or cannot force a win on a solved board.
  bool cannot_win(const Rules& rules, std::span<const Cell> moves, Side side, Budget budget);

  // One review a position, from the empty board to the last.
  std::vector<Review> review(const Rules& rules, std::span<const Cell> moves, Budget budget);

 private:
  struct Tables;
  std::unique_ptr<Tables> tables_;
};

// A sensible move without search, cheap enough for a thread that must not block: it wins or blocks in one.
Cell quick_move(const Rules& rules, std::span<const Cell> moves, std::uint64_t seed);

// The time that the side to move has left, and what it gets back for moving.
struct TimeLeft {
  std::chrono::milliseconds remaining{};
  std::chrono::milliseconds increment{};
  bool per_move = false;
};

// How long to think about this move, leaving a margin: about a second when untimed.
std::chrono::milliseconds think_time(const std::optional<TimeLeft>& clock);

}  // namespace inarow::search
