// The cost of a move to each counter as the board grows, beside a scan of the move's lines.
#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

#include <benchmark/benchmark.h>

#include <inarow/engine/run_counter.hpp>
#include <inarow/engine/tic_tac_toe.hpp>

namespace {

using namespace inarow;

// x fills the first row and o the last, in a shuffled order, so that x's last stone wins.
std::vector<Cell> race(int size, int k) {
  std::vector<int> cols(k);
  std::iota(cols.begin(), cols.end(), 0);
  std::shuffle(cols.begin(), cols.end(), std::mt19937(1));
  std::vector<Cell> moves;
  for (const int col : cols) moves.insert(moves.end(), {{0, col}, {size - 1, col}});
  moves.pop_back();
  return moves;
}

// `start` makes a new game: a function that takes a move and says whether it won. Its cost is included.
template <typename Start>
void time_games(benchmark::State& state, const std::vector<Cell>& moves, Start start) {
  for ([[maybe_unused]] auto iteration : state) {
    auto wins = start();
    int ply = 0;
    while (ply < std::ssize(moves) && !wins(moves[ply], side_after(ply))) ++ply;
    if (ply != std::ssize(moves) - 1) state.SkipWithError("the last move, and only that, should win");
  }
  state.counters["a_move"] = {static_cast<double>(moves.size()),
                              benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void sums(benchmark::State& state) {
  const auto size = static_cast<int>(state.range());
  time_games(state, race(size, size), [&] {
    return [counter = TicTacToe(size)](Cell cell, Side side) mutable {
      return counter.move(cell.row, cell.col, side == Side::x ? 1 : 2) != 0;
    };
  });
}

// k is one less than the size, the longest run that is left to this counter.
void runs(benchmark::State& state) {
  const Rules rules{.size = static_cast<int>(state.range()), .k = static_cast<int>(state.range()) - 1};
  time_games(state, race(rules.size, rules.k), [&] {
    return [counter = RunCounter(rules)](Cell cell, Side side) mutable { return counter.move(cell, side); };
  });
}

// Reads the whole of the move's row and column, and its diagonals, on a board of n² bytes.
void scan(benchmark::State& state) {
  const Rules rules{.size = static_cast<int>(state.range()), .k = static_cast<int>(state.range())};
  const std::vector<Cell> moves = race(rules.size, rules.k);
  std::vector<std::uint8_t> board(static_cast<std::size_t>(rules.size) * rules.size);
  const auto wins = [&](Cell cell, Side side) {
    const std::uint8_t mark = side == Side::x ? 1 : 2;
    board[rules.index(cell)] = mark;
    const auto is_full = [&](Cell start, Cell step) {
      int count = 0;
      for (int i = 0; i < rules.size; ++i) {
        count += board[rules.index({start.row + i * step.row, start.col + i * step.col})] == mark ? 1 : 0;
      }
      return count == rules.size;
    };
    return is_full({cell.row, 0}, {0, 1}) || is_full({0, cell.col}, {1, 0}) ||
           (cell.row == cell.col && is_full({0, 0}, {1, 1})) ||
           (cell.row + cell.col == rules.size - 1 && is_full({0, rules.size - 1}, {1, -1}));
  };
  time_games(state, moves, [&] {
    for (const Cell cell : moves) board[rules.index(cell)] = 0;
    return wins;
  });
}

void sizes(benchmark::internal::Benchmark* benchmark) {
  for (const int size : {3, 10, 100, 1'000, 10'000}) benchmark->Arg(size);
}

BENCHMARK(sums)->Apply(sizes);
BENCHMARK(runs)->Apply(sizes);
BENCHMARK(scan)->Apply(sizes);

}  // namespace

BENCHMARK_MAIN();
