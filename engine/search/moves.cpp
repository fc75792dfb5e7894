#include "engine/search/moves.hpp"

#include <algorithm>

#include "engine/search/weights.hpp"

namespace inarow::search {
namespace {

// An open four is stopped only on its own cell or on one that it would need to win.
bool may_stop(const Board& board, Side attacker, Point open_four, Point defence) {
  if (defence == open_four) return true;
  const int line = board.line_between(open_four, defence);
  return line >= 0 && board.shape(defence, attacker, line) >= Shape::four &&
         board.shape(open_four, attacker, line) >= Shape::four;
}

}  // namespace

void list_moves(const Board& board, Side side, Threat least, std::vector<Move>& moves) {
  const Side opponent = other(side);
  const auto add = [&](Point point) { moves.push_back({point, board.promise(point, side)}); };
  moves.clear();
  if (board.has(opponent, Threat::five)) {
    add(board.first(opponent, Threat::five));
  } else if (board.has(opponent, Threat::open_four)) {
    board.for_each(opponent, Threat::four, Threat::open_four, [&](Point point) {
      if (board.threat(point, side) < Threat::four) add(point);
    });
    board.for_each(opponent, Threat::open_four, Threat::open_four, [&](Point open_four) {
      std::erase_if(moves, [&](Move move) { return !may_stop(board, opponent, open_four, move.point); });
    });
    board.for_each(side, Threat::four, Threat::five, add);
  } else {
    board.for_each(side, least, Threat::five, add);
    if (least > Threat::two) return;
    board.for_each(opponent, Threat::two, Threat::five, [&](Point point) {
      if (board.threat(point, side) == Threat::none) add(point);
    });
  }
}

void favour_nearby(const Board& board, std::vector<Move>& moves) {
  const auto favour = [&](Point stone, const weights::ByDistance& table) {
    if (stone == 0) return;
    for (Move& move : moves) {
      const auto [larger, smaller] = board.distances(stone, move.point);
      move.promise += table[larger][smaller];
    }
  };
  favour(board.placed(0), weights::near_opponent);
  favour(board.placed(1), weights::near_own);
}

void keep_best(std::vector<Move>& moves, std::size_t most) {
  const auto better = [](Move a, Move b) {
    return a.promise != b.promise ? a.promise > b.promise : a.point < b.point;
  };
  if (moves.size() > most) {
    std::nth_element(moves.begin(), moves.begin() + static_cast<std::ptrdiff_t>(most), moves.end(), better);
    moves.resize(most);
  }
  std::sort(moves.begin(), moves.end(), better);
}

std::vector<Point> best_points(std::vector<Move>& moves, std::size_t most) {
  keep_best(moves, most);
  std::vector<Point> points(moves.size());
  std::ranges::transform(moves, points.begin(), &Move::point);
  return points;
}

}  // namespace inarow::search
