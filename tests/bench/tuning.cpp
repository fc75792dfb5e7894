// Refits the weights in engine/search/evaluation/ to games that the search plays against itself.
//
//   bench_tuning [renju] play GAMES NODES SEED > games.txt
//   bench_tuning [renju] fit < games.txt > weights.hpp (or renju_weights.hpp)
#include <cmath>
#include <iostream>
#include <sstream>
#include <string>

#include <fmt/format.h>

#include "engine/search/alpha_beta/alpha_beta.hpp"
#include "engine/search/moves/move_ordering.hpp"
#include "engine/search/proofs/win_by_fours.hpp"
#include "tests/bench/tuning_model.hpp"
#include "tests/engine/playing.hpp"

namespace {

using namespace inarow;
using namespace inarow::search;
using namespace inarow::testing;
using namespace inarow::tuning;
using search::Point;

constexpr int not_searched = win_score + 1;
constexpr int longest_game = 120;

// A game is a line: x's points, then the row, column and score of each move.
void play_games(const Rules& rules, int games, int nodes_a_move, int seed) {
  std::mt19937_64 random(seed);
  Board board;
  AlphaBeta alpha_beta;
  std::vector<ScoredMove> moves;
  for (int played = 0; played < games; ++played) {
    const Game opening = random_opening(rules, 2 + played % 7, 4 + played % 5, random);
    board.set_up(rules, opening.moves());
    std::string line;
    for (const Cell cell : opening.moves())
      line += fmt::format(" {} {} {}", cell.row, cell.col, not_searched);
    double x_points = 0.5;
    for (int ply = opening.ply(); ply < longest_game; ++ply) {
      const Side side = side_after(ply);
      generate_moves(board, side, Threat::two, moves);
      std::vector<Point> points = best_points(moves, 48);
      BudgetTracker tracker(nodes(points.size() > 1 ? nodes_a_move : nodes_a_move / 10));
      const bool has_won = find_win_by_fours(board, side, tracker).has_value();
      if (has_won || points.empty()) {
        if (has_won || must_defend(board, side)) x_points = has_won == (side == Side::x) ? 1 : 0;
        break;
      }
      const int score = alpha_beta.search(board, side, points, tracker);
      const Cell chosen = board.grid().cell_of(points[0]);
      line += fmt::format(" {} {} {}", chosen.row, chosen.col, score);
      board.place(points[0], side);
    }
    fmt::print("{}{}\n", x_points, line);
  }
}

void learn_from(const std::string& line, const Rules& rules, std::vector<Model>& models, Board& board) {
  std::istringstream fields(line);
  double x_points = 0;
  fields >> x_points;
  board.set_up(rules, {});
  Cell cell;
  int score = 0;
  for (Side side = Side::x; fields >> cell.row >> cell.col >> score; side = other(side)) {
    BudgetTracker tracker(nodes(1000));
    const bool forced =
        board.threats().can_make(other(side), Threat::five) || find_win_by_fours(board, side, tracker);
    if (score != not_searched && !forced) {
      // The result is true but noisy; the search's score is steadier, but shares the old weights' errors.
      Model& model = side == Side::x ? models.front() : models.back();
      const double result = side == Side::x ? x_points : 1 - x_points;
      model.add_position(board, side, (result + chance_of(score)) / 2);
      if (!is_loss(score)) model.add_choice(board, side, board.grid().point_of(cell));
    }
    board.place(board.grid().point_of(cell), side);
  }
}

// Renju has a model for each side to move; otherwise the sides share one.
void fit(const Rules& rules) {
  std::vector<Model> models;
  if (rules.rule == Rule::renju) {
    models.emplace_back("renju_x", weights::of(rules.rule, Side::x));
    models.emplace_back("renju_o", weights::of(rules.rule, Side::o));
  } else {
    models.emplace_back("gomoku", weights::of(rules.rule, Side::x));
  }
  Board board;
  for (std::string line; std::getline(std::cin, line);) learn_from(line, rules, models, board);
  for (Model& model : models) model.fit();
  fmt::print("{}", header(models));
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  Rules rules = gomoku;
  if (!arguments.empty() && arguments[0] == "renju") {
    rules.rule = Rule::renju;
    arguments.erase(arguments.begin());
  }
  if (arguments.size() == 4 && arguments[0] == "play") {
    play_games(rules, std::stoi(arguments[1]), std::stoi(arguments[2]), std::stoi(arguments[3]));
  } else if (arguments.size() == 1 && arguments[0] == "fit") {
    fit(rules);
  } else {
    fmt::print(stderr,
               "usage: bench_tuning [renju] play GAMES NODES SEED > games.txt\n"
               "       bench_tuning [renju] fit < games.txt\n");
    return 2;
  }
}
