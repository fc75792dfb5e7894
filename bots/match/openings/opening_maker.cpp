#include "bots/match/openings/opening_maker.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <set>
#include <tuple>

#include <inarow/engine/game.hpp>

#include "engine/search/searcher.hpp"

namespace inarow::match {
namespace {

struct Trial {
  std::int64_t nodes;
  double most_bias;  // of x's expected result, from a half
};

// Most positions are lopsided, and a glance shows that.
constexpr std::array trials{Trial{100, 0.15}, Trial{1500, 0.1}};
constexpr int usual_marks = 4;
constexpr int most_marks = 12;
constexpr int usual_reach = 3;
// After so many of either kind running, it tries one mark more.
constexpr int most_unlevel = 200;
constexpr int most_seen = 500;

using Shape = std::vector<std::tuple<int, int, Side>>;

// With the edges this far off, a shifted opening gives the same game.
bool is_roomy(const Rules& rules) {
  return !rules.gravity && std::min(rules.rows(), rules.cols()) > 2 * rules.k;
}

// The bits of `symmetry` mirror the columns, mirror the rows, and exchange the two.
Shape shape_under(int symmetry, const Game& game) {
  const Rules& rules = game.rules();
  Shape shape;
  for (int ply = 0; Cell cell : game.moves()) {
    if ((symmetry & 1) != 0) cell.col = rules.cols() - 1 - cell.col;
    if ((symmetry & 2) != 0) cell.row = rules.rows() - 1 - cell.row;
    if ((symmetry & 4) != 0) std::swap(cell.row, cell.col);
    shape.emplace_back(cell.row, cell.col, side_after(ply++));
  }
  std::ranges::sort(shape);
  if (!is_roomy(rules)) return shape;
  const auto [first_row, first_col, first_side] = shape.front();
  for (auto& [row, col, side] : shape) {
    row -= first_row;
    col -= first_col;
  }
  return shape;
}

Shape least_shape(const Game& game) {
  const Rules& rules = game.rules();
  const int symmetries = rules.gravity ? 2 : (rules.is_square() ? 8 : 4);
  Shape least = shape_under(0, game);
  for (int symmetry = 1; symmetry < symmetries; ++symmetry)
    least = std::min(least, shape_under(symmetry, game));
  return least;
}

class Maker {
 public:
  Maker(const Rules& rules, std::size_t count, std::uint64_t seed)
      : rules_(rules), count_(count), random_(seed) {}

  // Until there are enough, or openings of this kind have run out.
  void add(int marks, int reach) {
    for (int unlevel = 0, seen = 0; level_.size() < count_ && unlevel < most_unlevel && seen < most_seen;) {
      const auto game = random_game(marks, reach);
      if (!game || !shapes_.insert(least_shape(*game)).second) {
        ++seen;
      } else if (is_level(*game)) {
        level_.push_back(game->moves());
        unlevel = seen = 0;
      } else {
        if (others_.size() < count_) others_.push_back(game->moves());
        ++unlevel;
      }
    }
  }

  MadeOpenings finish() && {
    if (level_.empty()) return {std::move(others_), false};
    return {std::move(level_), true};
  }

 private:
  // Not a standard distribution, whose numbers differ between libraries.
  int near_middle(int length, int reach) {
    const int first = std::max(0, length / 2 - reach);
    const int last = std::min(length - 1, length / 2 + reach);
    return first + static_cast<int>(random_() % static_cast<unsigned>(last - first + 1));
  }

  // Nothing if a mark happens to be illegal, or to end the game.
  std::optional<Game> random_game(int marks, int reach) {
    Game game(rules_);
    while (game.ply() < marks) {
      const int col = near_middle(rules_.cols(), reach);
      const auto cell =
          rules_.gravity ? game.landing_cell(col) : Cell{near_middle(rules_.rows(), reach), col};
      if (!cell || game.play(game.turn(), *cell) || game.outcome() != Outcome::pending) return std::nullopt;
    }
    return game;
  }

  bool is_level(const Game& game) {
    return std::ranges::all_of(trials, [&](const Trial& trial) {
      const search::Budget budget{.deadline = search::Budget::TimePoint::max(), .nodes = trial.nodes};
      return std::abs(searcher_.analyse(rules_, game.moves(), budget).score - 0.5) <= trial.most_bias;
    });
  }

  Rules rules_;
  std::size_t count_;
  std::mt19937_64 random_;
  search::Searcher searcher_;
  std::set<Shape> shapes_;
  std::vector<Opening> level_;
  std::vector<Opening> others_;
};

}  // namespace

MadeOpenings make_openings(const Rules& rules, std::size_t count, std::uint64_t seed) {
  Maker maker(rules, count, seed);
  // Most of the game is left to the entrants, however small the board.
  const auto cells = static_cast<int>(rules.cell_count());
  const int last = std::min(cells / 3, rules.opening_rule ? Swap2::marks_at_first_choice : most_marks);
  for (int marks = std::clamp(cells / 9, 1, std::min(usual_marks, last)); marks <= last; ++marks) {
    maker.add(marks, usual_reach);
  }
  maker.add(last, 2 * usual_reach);
  return std::move(maker).finish();
}

}  // namespace inarow::match
