#include "engine/search/gravity/plain_drops.hpp"

#include <algorithm>
#include <functional>

#include "engine/search/hashing/splitmix.hpp"

namespace inarow::search {
namespace {

constexpr std::size_t easy_columns = 4;

// The most that chance adds to a column's worth.
constexpr double blur = 0.6;

std::vector<int> ranked(const DropBoard& board, std::vector<int> columns, std::uint64_t seed) {
  std::vector<double> scores(board.rules().cols());
  for (const int col : columns) {
    const double chance = static_cast<double>(splitmix(splitmix(seed) + col) >> 11U) * 0x1p-53;
    scores[col] = (board.worth(board.turn(), board.landing(col)) + 1) * (1 + blur * chance);
  }
  std::ranges::sort(columns, std::greater{}, [&](int col) { return scores[col]; });
  return columns;
}

}  // namespace

std::optional<int> winning_drop(const DropBoard& board, Side side) {
  for (int col = 0; col < board.rules().cols(); ++col) {
    if (board.is_open(col) && board.wins_at(side, board.landing(col))) return col;
  }
  return std::nullopt;
}

std::vector<int> sensible_drops(const DropBoard& board, std::uint64_t seed) {
  for (const Side side : {board.turn(), other(board.turn())}) {
    if (const auto col = winning_drop(board, side)) return {*col};
  }
  std::vector<int> safe = board.open_columns();
  std::erase_if(safe, [&](int col) { return board.gives_win(col); });
  return ranked(board, safe.empty() ? board.open_columns() : safe, seed);
}

int easy_drop(const DropBoard& board, std::uint64_t seed) {
  if (const auto win = winning_drop(board, board.turn())) return *win;
  const std::vector<int> columns = ranked(board, board.open_columns(), seed);
  // The seed is inverted so that the pick is independent of the blur in the ranking.
  return columns[splitmix(~seed) % std::min(columns.size(), easy_columns)];
}

}  // namespace inarow::search
