#include "engine/search/levels/heuristic_moves.hpp"

#include <array>
#include <vector>

#include "engine/search/hashing/splitmix.hpp"

namespace inarow::search {
namespace {

constexpr std::size_t easy_candidates = 6;

// Quickest to win first.
constexpr std::array forks{Threat::open_four, Threat::four_open_three, Threat::double_three};

}  // namespace

std::optional<Cell> win_or_block(const WindowScores& scores) {
  if (const auto win = scores.win_in_one(scores.turn())) return win;
  const auto block = scores.win_in_one(other(scores.turn()));
  return block && !scores.is_forbidden(*block) ? block : std::nullopt;
}

Cell easy_move(const WindowScores& scores, std::uint64_t seed) {
  if (const auto win = scores.win_in_one(scores.turn())) return *win;
  const std::vector<Cell> cells = scores.best_cells(easy_candidates, seed);
  // The seed is inverted so that the pick is independent of the noise in the ranking.
  return cells[splitmix(~seed) % cells.size()];
}

Cell medium_move(const WindowScores& scores, const Board& board, std::uint64_t seed) {
  for (const Threat fork : forks) {
    for (const Side side : {scores.turn(), other(scores.turn())}) {
      std::vector<Cell> cells;
      // A foul is neither a move for x nor a threat for o to stop.
      board.threats().for_each(side, fork, fork, [&](Point point) {
        if (board.is_forbidden(side, point) || board.is_forbidden(scores.turn(), point)) return;
        cells.push_back(board.grid().cell_of(point));
      });
      if (!cells.empty()) return scores.best_among(cells, seed);
    }
  }
  return scores.best_cell(seed);
}

}  // namespace inarow::search
