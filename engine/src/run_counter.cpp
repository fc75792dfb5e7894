#include <inarow/engine/run_counter.hpp>

#include <stdexcept>

namespace inarow {

RunCounter::RunCounter(Rules rules) : rules_(rules) { rules.validate(); }

bool RunCounter::move(Cell cell, Side side) {
  if (!rules_.contains(cell)) throw std::out_of_range("the cell is off the board");
  marks_[rules_.index(cell)].side = side;

  bool won = false;
  for (std::size_t direction = 0; direction < directions.size(); ++direction) {
    const Cell step = directions[direction];
    const auto along = [&](int steps) {
      return Cell{cell.row + steps * step.row, cell.col + steps * step.col};
    };
    const int before = run_ending_at(along(-1), side, direction);
    const int after = run_ending_at(along(1), side, direction);
    const int run = before + 1 + after;
    marks_[rules_.index(along(-before))].run[direction] = run;
    marks_[rules_.index(along(after))].run[direction] = run;
    won |= rules_.wins(run, side);
  }
  return won;
}

int RunCounter::run_ending_at(Cell cell, Side side, std::size_t direction) const {
  if (!rules_.contains(cell)) return 0;
  const auto found = marks_.find(rules_.index(cell));
  return found != marks_.end() && found->second.side == side ? found->second.run[direction] : 0;
}

}  // namespace inarow
