// The evaluation and the move ordering as linear models, fitted by gradient descent.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/search/position/board.hpp"

namespace inarow::tuning {

// The expected points of the side that has this score.
double chance_of(double score);

struct Term {
  std::int16_t weight = 0;  // which one
  std::int16_t times = 0;
};
using Terms = std::vector<Term>;

class Model {
 public:
  // The evaluation learns to predict `points`, and the ordering to put `chosen` first.
  void add_position(const search::Board& board, Side side, double points);
  void add_choice(const search::Board& board, Side side, search::Point chosen);
  void fit();

  // The text of weights.hpp.
  [[nodiscard]] std::string header() const;

 private:
  struct Position {
    Terms terms;
    double points = 0;
  };
  using Choice = std::vector<Terms>;  // the chosen move first

  std::vector<Position> positions_;
  std::vector<Choice> choices_;
  std::vector<double> evaluation_;
  std::vector<double> ordering_;
};

}  // namespace inarow::tuning
