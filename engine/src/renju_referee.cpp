#include "renju_referee.hpp"

#include <algorithm>
#include <array>

namespace inarow {
namespace {

constexpr Cell along(Cell cell, Cell step, int steps) {
  return {cell.row + steps * step.row, cell.col + steps * step.col};
}

}  // namespace

// The cells of one line around a new x, by their distance from it. Beyond a blocked cell all are blocked.
class RenjuReferee::Line {
 public:
  template <class Board>
  Line(const Board& board, Cell cell, Cell step) {
    points_.fill(RenjuPoint::blocked);
    at(0) = RenjuPoint::x;
    for (const int way : {-1, 1}) {
      for (int offset = way; offset * way <= reach; offset += way) {
        at(offset) = board(along(cell, step, offset));
        if (at(offset) == RenjuPoint::blocked) break;
      }
    }
  }

  [[nodiscard]] int run() const { return end_of_run(1) - end_of_run(-1) - 1; }

  // The two ends of a straight four finish the same four, and so count once.
  [[nodiscard]] int fours() const {
    const int ways = (makes_five(end_of_run(-1)) ? 1 : 0) + (makes_five(end_of_run(1)) ? 1 : 0);
    return run() == renju_k - 1 ? std::min(ways, 1) : ways;
  }

  // The free cell at that end of the run, if an x there would make a straight four.
  [[nodiscard]] std::optional<int> straight_four_point(int way) const {
    const int offset = end_of_run(way);
    if (at(offset) != RenjuPoint::free) return std::nullopt;
    const Line longer = with_x(offset);
    const bool is_straight = longer.run() == renju_k - 1 && longer.makes_five(longer.end_of_run(-1)) &&
                             longer.makes_five(longer.end_of_run(1));
    return is_straight ? std::optional(offset) : std::nullopt;
  }

  [[nodiscard]] bool looks_like_three() const { return straight_four_point(-1) || straight_four_point(1); }

 private:
  // Far enough to tell a five through the new x from an overline.
  static constexpr int reach = renju_k;

  RenjuPoint& at(int offset) { return points_[offset + reach + 1]; }
  [[nodiscard]] RenjuPoint at(int offset) const { return points_[offset + reach + 1]; }

  // The first cell that way without an x.
  [[nodiscard]] int end_of_run(int way) const {
    int offset = way;
    while (at(offset) == RenjuPoint::x) offset += way;
    return offset;
  }

  [[nodiscard]] Line with_x(int offset) const {
    Line changed = *this;
    changed.at(offset) = RenjuPoint::x;
    return changed;
  }

  [[nodiscard]] bool makes_five(int offset) const {
    return at(offset) == RenjuPoint::free && with_x(offset).run() == renju_k;
  }

  std::array<RenjuPoint, 2 * (reach + 1) + 1> points_{};
};

std::optional<Foul> RenjuReferee::foul_at(Cell cell) {
  if (board_(cell) != RenjuPoint::free) return std::nullopt;
  trials_ = std::min(trials_, max_trials_in_all);
  last_trial_ = std::min(trials_ + max_trials_a_move, max_trials_in_all);
  const Effect effect = effect_of(cell);
  return trials_ > last_trial_ ? Foul::double_three : effect.foul;
}

RenjuReferee::Effect RenjuReferee::effect_of(Cell cell) {
  const auto board = [this](Cell seen) {
    const RenjuPoint point = board_(seen);
    return point == RenjuPoint::free && std::ranges::find(tried_, seen) != tried_.end() ? RenjuPoint::x
                                                                                        : point;
  };
  const Lines lines{Line(board, cell, directions[0]), Line(board, cell, directions[1]),
                    Line(board, cell, directions[2]), Line(board, cell, directions[3])};
  int fours = 0;
  bool overline = false;
  for (const Line& line : lines) {
    if (line.run() == renju_k) return {.five = true};
    overline |= line.run() > renju_k;
    fours += line.fours();
  }
  if (overline) return {.foul = Foul::overline};
  if (fours >= 2) return {.foul = Foul::double_four};
  return makes_two_threes(cell, lines) ? Effect{.foul = Foul::double_three} : Effect{};
}

bool RenjuReferee::makes_two_threes(Cell cell, const Lines& lines) {
  auto untested = std::ranges::count_if(lines, &Line::looks_like_three);
  int threes = 0;
  for (std::size_t index = 0; threes < 2 && threes + untested >= 2; ++index) {
    if (!lines[index].looks_like_three()) continue;
    --untested;
    tried_.push_back(cell);
    if (is_real_three(cell, directions[index], lines[index])) ++threes;
    tried_.pop_back();
  }
  return threes == 2;
}

bool RenjuReferee::is_real_three(Cell cell, Cell step, const Line& line) {
  return std::ranges::any_of(std::array{-1, 1}, [&](int way) {
    const auto offset = line.straight_four_point(way);
    if (!offset || trials_ > last_trial_ || ++trials_ > last_trial_) return false;
    const Effect effect = effect_of(along(cell, step, *offset));
    return !effect.five && !effect.foul;
  });
}

}  // namespace inarow
