#include "engine/search/casual.hpp"

#include <vector>

namespace inarow::search {

std::optional<Cell> urgent_move(const Survey& survey) {
  if (const auto win = survey.win_in_one(survey.turn())) return win;
  return survey.win_in_one(other(survey.turn()));
}

Cell easy_move(const Survey& survey, std::uint64_t seed) {
  constexpr std::size_t handful = 6;
  if (const auto win = survey.win_in_one(survey.turn())) return *win;
  const std::vector<Cell> cells = survey.best_cells(handful, seed);
  return cells[scramble(~seed) % cells.size()];
}

Cell medium_move(const Survey& survey, const Board& board, std::uint64_t seed) {
  for (const Threat fork : {Threat::open_four, Threat::four_three, Threat::double_three}) {
    for (const Side side : {survey.turn(), other(survey.turn())}) {
      std::vector<Cell> cells;
      board.for_each(side, fork, fork, [&](Point point) { cells.push_back(board.cell_of(point)); });
      if (!cells.empty()) return survey.best_of(cells, seed);
    }
  }
  return survey.best_cells(1, seed).front();
}

}  // namespace inarow::search
