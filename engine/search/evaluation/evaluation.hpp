// The static evaluation of a position, updated cell by cell as moves are made.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/search/evaluation/cell_value.hpp"
#include "engine/search/evaluation/weight_layout.hpp"
#include "engine/search/patterns/stone.hpp"

namespace inarow::search {

// The term for each set of forcing threats, which has a bit for each row of `weights::ByThreatPair`.
std::span<const std::int16_t> threat_set_scores(Rule rule, Side to_move);

// The sum of the free cells' values for the side to move, less those for its opponent, plus a term for the
// forcing threats that each can make.
class Evaluation {
 public:
  // A score of this much multiplies the odds of winning by e.
  static constexpr int score_per_logit = 200;

  void replace_cell(Side side, const CellValue& before, const CellValue& after) {
    cell_sums_[index_of(side)] += after.to_move - before.to_move;
    cell_sums_[index_of(other(side))] -= after.waiting - before.waiting;
  }

  [[nodiscard]] int score(Side to_move, int threat_set_score) const {
    return (cell_sums_[index_of(to_move)] + threat_set_score) / weights::scale;
  }

 private:
  std::array<int, 2> cell_sums_{};  // by the side to move
};

}  // namespace inarow::search
