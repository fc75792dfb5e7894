#include "engine/search/position/board.hpp"

#include <doctest/doctest.h>

#include "engine/search/evaluation/window_scores.hpp"
#include "tests/engine/playing.hpp"
#include "tests/engine/scanning.hpp"

namespace inarow::testing {
namespace {

using namespace search;

// Everything that the search can see of a board.
std::vector<std::int64_t> view_of(const Board& board) {
  std::vector<std::int64_t> view;
  for (const Side side : {Side::x, Side::o}) {
    view.insert(view.end(),
                {static_cast<std::int64_t>(board.key(side)), board.evaluate(side), board.free_cells()});
    board.threats().for_each(side, Threat::two, Threat::five, [&](Point point) { view.push_back(point); });
    board.for_each_free([&](Point point) {
      for (int line = 0; line < direction_count; ++line)
        view.push_back(static_cast<int>(board.shape(point, side, line)));
    });
  }
  return view;
}

// From the definition: a five wins, a four leaves one cell that would, an open four two or more.
Shape scanned_shape(ScannedBoard& board, Cell cell, Cell step, Side side, int k) {
  if (board.wins_along(cell, step, side)) return Shape::five;
  int wins = 0;
  for (const int sign : {-1, 1}) {
    // The stone takes part in a win only at the first gap on each side.
    for (int i = sign; std::abs(i) < k; i += sign) {
      const Cell gap{cell.row + i * step.row, cell.col + i * step.col};
      if (!board.is_free(gap)) continue;
      const bool reaches = board.run_from(cell, {sign * step.row, sign * step.col}, side) == std::abs(i) - 1;
      board.mark(gap, side);
      wins += reaches && board.wins_along(cell, step, side) ? 1 : 0;
      board.clear(gap);
      break;
    }
  }
  return std::array{Shape::none, Shape::four, Shape::open_four}.at(wins);
}

// A crowded position with long runs: each side prefers alternate rows.
Game striped_position(const Rules& rules, std::mt19937_64& random) {
  Game game(rules);
  for (int tries = 0; tries < 3 * rules.cell_count() / 2; ++tries) {
    const Cell cell{static_cast<int>(random() % rules.rows()), static_cast<int>(random() % rules.cols())};
    if (game.check(game.turn(), cell) || (side_after(cell.row) != game.turn() && random() % 8 != 0)) continue;
    if (after(game, cell).outcome() == Outcome::pending) play(game, cell);
  }
  return game;
}

template <typename Check>
void on_varied_positions(Check check) {
  std::mt19937_64 random(1);
  for (const Rule rule : {Rule::freestyle, Rule::exact}) {
    for (int k = 3; k <= 8; ++k) {
      for (const int size : {k, k + 1, k + 2, 12}) {
        CAPTURE(size);
        CAPTURE(k);
        CAPTURE(rule);
        const Rules square{size, k, rule};
        for (const Rules rules : {square, square.on_board(size, 3 + size / 4), square.on_board(3, size)})
          check(striped_position(rules, random));
      }
    }
  }
}

TEST_CASE("placing and undoing give the same board as setting it up") {
  Board played;
  Board fresh;
  on_varied_positions([&](const Game& game) {
    const auto half = std::span(game.moves()).first(game.ply() / 2);
    played.set_up(game.rules(), half);
    const auto halfway = view_of(played);
    for (int ply = game.ply() / 2; ply < game.ply(); ++ply)
      played.place(played.grid().point_of(game.moves()[ply]), side_after(ply));
    fresh.set_up(game.rules(), game.moves());
    CHECK(view_of(played) == view_of(fresh));
    for (int ply = game.ply() / 2; ply < game.ply(); ++ply) played.undo();
    CHECK(view_of(played) == halfway);
  });
}

TEST_CASE("fours, open fours and fives are what a scan finds") {
  Board board;
  std::array<int, shape_count> seen{};
  on_varied_positions([&](const Game& game) {
    board.set_up(game.rules(), game.moves());
    ScannedBoard scanned(game.rules());
    for (const Cell cell : game.moves()) scanned.mark(cell, *game.at(cell));
    const WindowScores scores(game.rules(), game.moves());
    for (const Side side : {Side::x, Side::o}) {
      const auto win = scores.win_in_one(side);
      CHECK(win.has_value() == board.threats().can_make(side, Threat::five));
      CHECK((!win || scanned.wins(*win, side)));
      board.for_each_free([&](Point point) {
        for (int line = 0; line < direction_count; ++line) {
          const Shape shape = board.shape(point, side, line);
          ++seen[static_cast<int>(shape)];
          REQUIRE(
              (shape < Shape::four ? Shape::none : shape) ==
              scanned_shape(scanned, board.grid().cell_of(point), directions[line], side, game.rules().k));
        }
      });
    }
  });
  for (int shape = 0; shape < shape_count; ++shape) {
    CAPTURE(shape);
    CHECK((seen.at(shape) > 0) == (static_cast<Shape>(shape) != Shape::foul));
  }
}

}  // namespace
}  // namespace inarow::testing
