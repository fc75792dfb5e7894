// Games under gravity for the tests and the benchmark: by columns, and from Pascal Pons' test sets.
#pragma once

#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <inarow/engine/game.hpp>

#include "engine/search/gravity/four_board.hpp"
#include "engine/search/gravity/verdict.hpp"

namespace inarow::testing {

// Columns count from 1, as in "4453".
inline Game game_of_columns(std::string_view columns, const Rules& rules = search::connect_four) {
  Game game(rules);
  for (const char digit : columns) {
    const auto cell = game.landing_cell(digit - '1');
    if (!cell || game.play(game.turn(), *cell))
      throw std::invalid_argument("not a game: " + std::string(columns));
  }
  return game;
}

struct SolvedPosition {
  Game game;
  Outcome value;
};

// Each line of a set is the columns played, and a score whose sign is the value for the side to move.
inline std::vector<SolvedPosition> read_pons_set(const std::filesystem::path& folder,
                                                 const std::string& name) {
  std::ifstream file(folder / ("Test_" + name));
  if (!file) throw std::invalid_argument("no Test_" + name + " in " + folder.string());
  std::vector<SolvedPosition> positions;
  std::string columns;
  for (int score = 0; file >> columns >> score;) {
    const Game game = game_of_columns(columns);
    positions.push_back(
        {game, outcome_of(static_cast<search::Value>((score > 0) - (score < 0)), game.turn())});
  }
  return positions;
}

}  // namespace inarow::testing
