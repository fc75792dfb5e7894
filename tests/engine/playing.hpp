// Plays whole games for the search's tests and benchmarks.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <random>
#include <span>
#include <stdexcept>
#include <vector>

#include <inarow/engine/game.hpp>

#include "engine/search/proofs/prover.hpp"
#include "engine/search/searcher.hpp"

namespace inarow::testing {

inline constexpr Rules gomoku{.size = 15, .k = 5};

using Player = std::function<Cell(const Game&)>;

// The same on every machine, however loaded.
inline search::Budget nodes(std::int64_t count) {
  return {.deadline = std::chrono::steady_clock::time_point::max(), .nodes = count};
}

inline search::Budget within(std::chrono::milliseconds time) {
  return {.deadline = std::chrono::steady_clock::now() + time};
}

inline void play(Game& game, Cell cell) {
  if (game.play(game.turn(), cell)) throw std::logic_error("an illegal move was played");
}

inline Game game_after(const Rules& rules, std::span<const Cell> moves) {
  Game game(rules);
  for (const Cell cell : moves) play(game, cell);
  return game;
}

inline Game after(Game game, Cell cell) {
  play(game, cell);
  return game;
}

inline std::vector<Cell> free_cells(const Game& game) {
  std::vector<Cell> cells;
  for (int row = 0; row < game.rules().rows(); ++row) {
    for (int col = 0; col < game.rules().cols(); ++col) {
      if (!game.at({row, col})) cells.push_back({row, col});
    }
  }
  return cells;
}

// Random stones in a square of side `spread`, itself anywhere on the board. A stone that is illegal or would
// end the game is drawn again, so there may be fewer than asked.
inline Game random_opening(const Rules& rules, int stones, int spread, std::mt19937_64& random) {
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  const Cell corner{below(rules.rows() - spread + 1), below(rules.cols() - spread + 1)};
  Game game(rules);
  for (int tries = 0; game.ply() < stones && tries < 20 * stones; ++tries) {
    const Cell cell{corner.row + below(spread), corner.col + below(spread)};
    if (!game.check(game.turn(), cell) && after(game, cell).outcome() == Outcome::pending) play(game, cell);
  }
  return game;
}

// `player` takes `side`.
inline Game play_out(Game game, Side side, const Player& player, const Player& opponent) {
  while (game.outcome() == Outcome::pending) play(game, (game.turn() == side ? player : opponent)(game));
  return game;
}

inline double points(const Game& game, Side side) {
  if (game.outcome() == Outcome::draw) return 0.5;
  return game.outcome() == win_for(side) ? 1 : 0;
}

// The prover, asked about a `Game`.
class WinFinder {
 public:
  std::optional<Cell> find(const Game& game, const search::Budget& budget) {
    search::BudgetTracker tracker(budget);
    board_.set_up(game.rules(), game.moves());
    const auto move = prover_.prove(board_, game.turn(), tracker).winning_move;
    return move ? std::optional(board_.grid().cell_of(*move)) : std::nullopt;
  }

  // Whether the side to move wins by playing nothing but proven moves.
  bool wins_against(Game game, const Player& defender, const search::Budget& each_proof) {
    const Side attacker = game.turn();
    while (game.outcome() == Outcome::pending) {
      const auto move = game.turn() == attacker ? find(game, each_proof) : defender(game);
      if (!move) return false;
      play(game, *move);
    }
    return game.outcome() == win_for(attacker);
  }

 private:
  search::Board board_;
  search::Prover prover_;
};

}  // namespace inarow::testing
