#include <inarow/engine/game.hpp>

#include <algorithm>
#include <cassert>

#include "renju_referee.hpp"

namespace inarow {
namespace {

std::variant<TicTacToe, RunCounter> counter_for(const Rules& rules) {
  rules.validate();
  if (rules.k == rules.size && rules.is_square()) return TicTacToe(rules.size);
  return RunCounter(rules);
}

RenjuReferee referee_for(const Game& game) {
  return RenjuReferee([&game](Cell cell) {
    const auto mark = game.at(cell);
    if (mark == Side::x) return RenjuPoint::x;
    return mark || !game.rules().contains(cell) ? RenjuPoint::blocked : RenjuPoint::free;
  });
}

}  // namespace

Game::Game(Rules rules)
    : rules_(rules), counter_(counter_for(rules)), column_heights_(rules.gravity ? rules.cols() : 0) {}

std::optional<Illegal> Game::check(Side side, Cell cell) const {
  if (outcome_ != Outcome::pending) return Illegal::game_over;
  if (side != turn()) return Illegal::wrong_turn;
  if (!rules_.contains(cell)) return Illegal::off_board;
  if (rules_.gravity) {
    const auto landing = landing_cell(cell.col);
    if (!landing) return Illegal::column_full;
    return cell == *landing ? std::nullopt : std::optional(Illegal::wrong_row);
  }
  if (marks_.contains(rules_.index(cell))) return Illegal::cell_taken;
  if (can_foul() && foul_at(cell)) return Illegal::forbidden;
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
  if (rules_.gravity) ++column_heights_[cell.col];
  if (count(side, cell)) {
    outcome_ = win_for(side);
  } else if (!has_legal_move()) {
    outcome_ = Outcome::draw;
  }
}

bool Game::count(Side side, Cell cell) {
  if (auto* sums = std::get_if<TicTacToe>(&counter_)) {
    return sums->move(cell.row, cell.col, side == Side::x ? 1 : 2) != 0;
  }
  return std::get<RunCounter>(counter_).move(cell, side);
}

bool Game::has_legal_move() {
  if (ply() == rules_.cell_count()) return false;
  if (!can_foul()) return true;
  // The search goes on from where the last one ended, so it seldom tries more than one cell.
  Cell& cell = last_found_legal_;
  RenjuReferee referee = referee_for(*this);
  for (std::int64_t tried = 0; tried < rules_.cell_count(); ++tried) {
    if (!at(cell) && !referee.foul_at(cell)) return true;
    cell.col = (cell.col + 1) % rules_.cols();
    if (cell.col == 0) cell.row = (cell.row + 1) % rules_.rows();
  }
  return false;
}

std::vector<Cell> Game::legal_moves() const {
  std::vector<Cell> cells;
  for (int row = 0; row < rules_.rows(); ++row) {
    for (int col = 0; col < rules_.cols(); ++col) {
      if (!check(turn(), {row, col})) cells.push_back({row, col});
    }
  }
  return cells;
}

std::optional<Cell> Game::landing_cell(int col) const {
  if (col < 0 || col >= std::ssize(column_heights_) || column_heights_[col] == rules_.rows())
    return std::nullopt;
  return Cell{rules_.rows() - 1 - column_heights_[col], col};
}

std::optional<Foul> Game::foul_at(Cell cell) const {
  return can_foul() ? referee_for(*this).foul_at(cell) : std::nullopt;
}

std::vector<Cell> Game::forbidden_cells() const {
  if (!can_foul()) return {};
  // Every foul has an x within two steps along a line.
  std::vector<Cell> cells;
  for (std::size_t index = 0; index < moves_.size(); index += 2) {
    for (const Cell step : directions) {
      for (const int steps : {-2, -1, 1, 2}) {
        const Cell cell{moves_[index].row + steps * step.row, moves_[index].col + steps * step.col};
        if (rules_.contains(cell) && !at(cell)) cells.push_back(cell);
      }
    }
  }
  std::ranges::sort(cells, {}, [this](Cell cell) { return rules_.index(cell); });
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  RenjuReferee referee = referee_for(*this);
  std::erase_if(cells, [&](Cell cell) { return !referee.foul_at(cell); });
  return cells;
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
    if (rules_.wins(static_cast<int>(run.size()), winner)) return run;
  }
  return {};
}

}  // namespace inarow
