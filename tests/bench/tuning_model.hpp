// The evaluation and the move ordering as linear models, fitted by gradient descent.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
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

// It fits corrections to the weights that the search has now, so what the games seldom show stays as it is.
class Model {
 public:
  Model(std::string name, const search::weights::Weights& present)
      : name_(std::move(name)), present_(present) {}

  // The evaluation learns to predict `points`, and the ordering to put `chosen` first.
  void add_position(const search::Board& board, Side side, double points);
  void add_choice(const search::Board& board, Side side, search::Point chosen);
  void fit();

  // The corrected weights, as C++.
  [[nodiscard]] std::string definition() const;

 private:
  struct Sample {
    [[nodiscard]] double logit(const std::vector<double>& corrections) const;

    Terms terms;
    double present_logit = 0;
  };
  struct Position {
    Sample sample;
    double points = 0;
  };
  using Choice = std::vector<Sample>;  // the chosen move first

  std::string name_;
  search::weights::Weights present_;
  std::vector<Position> positions_;
  std::vector<Choice> choices_;
  std::vector<double> evaluation_;
  std::vector<double> ordering_;
};

// The text of weights.hpp or renju_weights.hpp.
std::string header(const std::vector<Model>& models);

}  // namespace inarow::tuning
