#include <inarow/engine/game.hpp>

#include <cassert>

namespace inarow {
namespace {

std::variant<TicTacToe, RunCounter> counter_for(const Rules& rules) {
  if (rules.k == rules.size) return TicTacToe(rules.size);
  return RunCounter(rules);
}

}  // namespace

Game::Game(Rules rules) : rules_(rules), counter_(counter_for(rules)) {}

std::optional<Illegal> Game::check(Side side, Cell cell) const {
  if (outcome_ != Outcome::pending) return Illegal::game_over;
  if (side != turn()) return Illegal::wrong_turn;
  if (!rules_.contains(cell)) return Illegal::off_board;
  if (marks_.contains(rules_.index(cell))) return Illegal::cell_taken;
  return std::nullopt;
}

std::optional<Illegal> Game::play(Side side, Cell cell) {
  if (const auto illegal = check(side, cell)) return illegal;
  place(cell);
  return std::nullopt;
}

void Game::place(Cell cell) {
  const Side side = turn();
  assert(!check(side, cell));
  marks_.emplace(rules_.index(cell), side);
  moves_.push_back(cell);
  if (count(side, cell)) {
    outcome_ = win_for(side);
  } else if (ply() == std::int64_t{rules_.size} * rules_.size) {
    outcome_ = Outcome::draw;
  }
}

bool Game::count(Side side, Cell cell) {
  if (auto* sums = std::get_if<TicTacToe>(&counter_)) {
    return sums->move(cell.row, cell.col, side == Side::x ? 1 : 2) != 0;
  }
  return std::get<RunCounter>(counter_).move(cell, side);
}

std::optional<Side> Game::at(Cell cell) const {
  if (!rules_.contains(cell)) return std::nullopt;
  const auto found = marks_.find(rules_.index(cell));
  if (found == marks_.end()) return std::nullopt;
  return found->second;
}

std::vector<Cell> Game::winning_line() const {
  if (outcome_ != Outcome::x && outcome_ != Outcome::o) return {};
  const Side winner = other(turn());
  for (const Cell step : directions) {
    Cell cell = moves_.back();
    while (at({cell.row - step.row, cell.col - step.col}) == winner) {
      cell = {cell.row - step.row, cell.col - step.col};
    }
    std::vector<Cell> run;
    for (; at(cell) == winner; cell = {cell.row + step.row, cell.col + step.col}) run.push_back(cell);
    if (rules_.wins(static_cast<int>(run.size()))) return run;
  }
  return {};
}

}  // namespace inarow
