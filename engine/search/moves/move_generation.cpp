#include "engine/search/moves/move_generation.hpp"

namespace inarow::search {
namespace {

// An open four is stopped only on its own cell or on one that it would need to win.
bool may_stop(const Board& board, Side attacker, Point open_four, Point defence) {
  if (defence == open_four) return true;
  const auto direction = board.grid().shared_direction(open_four, defence);
  return direction && board.shape(defence, attacker, *direction) >= Shape::four &&
         board.shape(open_four, attacker, *direction) >= Shape::four;
}

auto appender(const Board& board, Side side, std::vector<ScoredMove>& moves) {
  return [&board, side, &moves](Point point) { moves.push_back({point, board.move_priority(point, side)}); };
}

}  // namespace

void generate_defences(const Board& board, Side side, std::vector<ScoredMove>& moves) {
  const ThreatSets& threats = board.threats();
  const Side attacker = other(side);
  const auto add = appender(board, side, moves);
  moves.clear();
  if (threats.can_make(attacker, Threat::five)) {
    add(threats.first(attacker, Threat::five));
    drop_forbidden(board, side, moves);
    return;
  }
  if (board.may_run_out_of_moves(side)) {
    generate_all_moves(board, side, moves);
    return;
  }

  // A block is a cell where the attacker would make a four, legal or not. It must stop every open four at
  // once.
  const Threat weakest_block = board.can_foul(attacker) ? foul_threat : Threat::four;
  threats.for_each(attacker, weakest_block, Threat::open_four, [&](Point point) {
    if (board.threat(point, side) < Threat::four) add(point);
  });
  threats.for_each(attacker, Threat::open_four, Threat::open_four, [&](Point open_four) {
    std::erase_if(moves, [&](ScoredMove move) { return !may_stop(board, attacker, open_four, move.point); });
  });
  // A counter-four gains a move, whether or not it blocks.
  threats.for_each(side, Threat::four, Threat::five, add);
  drop_forbidden(board, side, moves);
}

void generate_moves(const Board& board, Side side, Threat weakest, std::vector<ScoredMove>& moves) {
  if (must_defend(board, side)) {
    generate_defences(board, side, moves);
    return;
  }
  const auto add = appender(board, side, moves);
  moves.clear();
  board.threats().for_each(side, weakest, Threat::five, add);
  drop_forbidden(board, side, moves);
  if (weakest > Threat::two) return;
  board.threats().for_each(other(side), Threat::two, Threat::five, [&](Point point) {
    if (board.threat(point, side) == Threat::none) add(point);
  });
}

void generate_all_moves(const Board& board, Side side, std::vector<ScoredMove>& moves) {
  moves.clear();
  board.for_each_free(appender(board, side, moves));
  drop_forbidden(board, side, moves);
}

void drop_forbidden(const Board& board, Side side, std::vector<ScoredMove>& moves) {
  if (!board.can_foul(side)) return;
  std::erase_if(moves, [&](ScoredMove move) { return board.is_forbidden(side, move.point); });
}

}  // namespace inarow::search
