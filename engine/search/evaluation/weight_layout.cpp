#include "engine/search/evaluation/weight_layout.hpp"

#include "engine/search/evaluation/renju_weights.hpp"
#include "engine/search/evaluation/weights.hpp"

namespace inarow::search::weights {

const Weights& of(Rule rule, Side to_move) {
  if (rule != Rule::renju) return gomoku;
  return to_move == Side::x ? renju_x : renju_o;
}

}  // namespace inarow::search::weights
