#include "engine/search/position/board.hpp"

namespace inarow::search {
namespace {

constexpr int points_per_budget_check = 1024;

}  // namespace

bool Board::set_up(const Rules& rules, std::span<const Cell> moves, BudgetTracker* budget) {
  if (rules != rules_) set_rules(rules);
  clear();
  Side side = Side::x;
  for (const Cell cell : moves) {
    add_stone(grid_.point_of(cell), side);
    side = other(side);
  }
  return find_all_shapes(budget);
}

void Board::set_rules(const Rules& rules) {
  rules_ = rules;
  grid_ = Grid(rules);
  shape_cache_ = ShapeCache(rules);
  for (const Side side : both_sides) {
    cell_values_[index_of(side)] = cell_value_table(rules.rule, side);
    threat_set_scores_[index_of(side)] = threat_set_scores(rules.rule, side);
  }
}

void Board::clear() {
  stones_.assign(grid_.point_count(), Stone::wall);
  lines_.reset(rules_.size);
  for (int row = 0; row < rules_.rows(); ++row) {
    for (int col = 0; col < rules_.cols(); ++col) {
      stones_[grid_.point_of({row, col})] = Stone::none;
      lines_.toggle({row, col}, Stone::wall);
    }
  }
  cells_.assign(grid_.point_count(), {});
  threats_.reset(grid_.point_count());
  totals_ = {.key = rules_key(rules_), .free_cells = rules_.rows() * rules_.cols()};
  history_.clear();
  saved_cells_.clear();
}

// Leaves the shapes to the caller.
inline void Board::add_stone(Point point, Side side) {
  stones_[point] = stone_of(side);
  lines_.toggle(grid_.cell_of(point), stone_of(side));
  totals_.key ^= stone_key(point, side);
  --totals_.free_cells;
}

bool Board::find_all_shapes(BudgetTracker* budget) {
  for (Point point = 1; point < grid_.point_count(); ++point) {
    if (point % points_per_budget_check == 0 && budget != nullptr && budget->check_expired()) return false;
    if (stones_[point] != Stone::none) continue;
    const auto segments = lines_.segments_around(grid_.cell_of(point));
    for (int direction = 0; direction < direction_count; ++direction) {
      const int step = grid_.step(direction);
      set_shapes(point, direction, shape_cache_.shapes_at(&stones_[point], step, segments[direction], 0));
    }
  }
  return true;
}

void Board::place(Point point, Side side) {
  ++nodes_searched_;
  history_.push_back({point, saved_cells_.size(), totals_});
  saved_cells_.push_back({point, cells_[point]});
  for (const Side either : both_sides) set_code(point, either, 0);

  // The lines are read first, since reading a word just after writing one of its bytes stalls the processor.
  const auto segments = lines_.segments_around(grid_.cell_of(point));
  add_stone(point, side);
  for (int direction = 0; direction < direction_count; ++direction) {
    update_neighbours(point, direction, segments[direction].with_centre(stone_of(side)));
  }
}

void Board::undo() {
  const UndoRecord& move = history_.back();
  for (const auto& [point, before] : std::span(saved_cells_).subspan(move.first_saved_cell)) {
    for (const Side side : both_sides) {
      threats_.change(point, side, threat(point, side), value_of(before.codes[index_of(side)], side).threat);
    }
    cells_[point] = before;
  }
  saved_cells_.resize(move.first_saved_cell);
  lines_.toggle(grid_.cell_of(move.point), stones_[move.point]);
  stones_[move.point] = Stone::none;
  totals_ = move.before;
  history_.pop_back();
}

Stone Board::stone_at(Cell cell) const {
  return rules_.contains(cell) ? stones_[grid_.point_of(cell)] : Stone::wall;
}

bool Board::referee_forbids(Point point) const {
  return is_foul(grid_.cell_of(point), [this](Cell cell) { return stone_at(cell); });
}

bool Board::referee_forbids_all() const {
  bool all = true;
  for_each_free([&](Point point) { all = all && is_forbidden(Side::x, point); });
  return all;
}

// The referee's verdict can depend only on the cells that it reads.
void Board::add_cells_deciding_foul(Point point, std::vector<Point>& cells) const {
  is_foul(grid_.cell_of(point), [&](Cell cell) {
    const Stone stone = stone_at(cell);
    if (stone == Stone::none) cells.push_back(grid_.point_of(cell));
    return stone;
  });
}

// A new stone changes only the shapes of free cells in line with it, and only along that line.
inline void Board::update_neighbours(Point point, int direction, LineSegment segment) {
  const int step = grid_.step(direction);
  const int radius = shape_radius(rules_);
  for (const int sign : {-1, 1}) {
    Point neighbour = point;
    for (int distance = 1; distance <= radius; ++distance) {
      neighbour += sign * step;
      if (stones_[neighbour] == Stone::wall) break;
      if (stones_[neighbour] != Stone::none) continue;
      const ShapePair shapes = shape_cache_.shapes_at(&stones_[neighbour], step, segment, sign * distance);
      if (shapes == cells_[neighbour].shapes[direction]) continue;
      saved_cells_.push_back({neighbour, cells_[neighbour]});
      set_shapes(neighbour, direction, shapes);
    }
  }
}

inline void Board::set_shapes(Point point, int direction, ShapePair shapes) {
  CellShapes& cell = cells_[point];
  const ShapePair before = cell.shapes[direction];
  const auto new_code = [&](Side side) {
    const int change = static_cast<int>(shapes.of(side)) - static_cast<int>(before.of(side));
    return static_cast<ShapeCode>(cell.codes[index_of(side)] + change * shape_code_place[direction]);
  };
  cell.shapes[direction] = shapes;
  set_code(point, Side::x, new_code(Side::x));
  set_code(point, Side::o, new_code(Side::o));
}

// Every change of a cell's value passes through here, which keeps the evaluation and the threats in step.
inline void Board::set_code(Point point, Side side, ShapeCode code) {
  const CellValue& before = value(point, side);
  const CellValue& after = value_of(code, side);
  cells_[point].codes[index_of(side)] = code;
  totals_.evaluation.replace_cell(side, before, after);
  threats_.change(point, side, before.threat, after.threat);
}

}  // namespace inarow::search
