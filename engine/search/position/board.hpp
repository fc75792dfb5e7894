// The position under search, which updates its shapes, threats, key and evaluation as moves are made.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <inarow/engine/rules.hpp>

#include "engine/search/evaluation/cell_value.hpp"
#include "engine/search/evaluation/evaluation.hpp"
#include "engine/search/limits/budget_tracker.hpp"
#include "engine/search/position/grid.hpp"
#include "engine/search/position/packed_lines.hpp"
#include "engine/search/position/shape_cache.hpp"
#include "engine/search/position/threat_sets.hpp"
#include "engine/search/position/zobrist.hpp"

namespace inarow::search {

// After any series of `place` and `undo`, the shapes, threats, key and evaluation are those that `set_up`
// would give for the same stones. Whose turn it is belongs to the caller, so a null move needs no call.
class Board {
 public:
  // A large board takes milliseconds, so past 30×30 this checks the budget as it goes. It returns false
  // if that has expired, and the board is then unusable until the next set-up.
  bool set_up(const Rules& rules, std::span<const Cell> moves, BudgetTracker* budget = nullptr);

  // Precondition: the cell is free.
  void place(Point point, Side side);
  // Takes back the latest `place`.
  void undo();

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const ThreatSets& threats() const { return threats_; }
  [[nodiscard]] int free_cells() const { return totals_.free_cells; }

  // How often `place` has been called. A set-up does not reset it.
  [[nodiscard]] std::int64_t nodes_searched() const { return nodes_searched_; }

  // The move made so many before the latest, or `no_point` if it came with the set-up.
  [[nodiscard]] Point recent_move(std::size_t moves_ago) const {
    return moves_ago < history_.size() ? history_[history_.size() - 1 - moves_ago].point : no_point;
  }

  [[nodiscard]] std::uint64_t key(Side to_move) const {
    return to_move == Side::x ? totals_.key : ~totals_.key;
  }
  [[nodiscard]] std::uint64_t key_after(Point point, Side side) const {
    return key(other(side)) ^ stone_key(point, side);
  }

  // An estimate of the advantage of the side to move.
  [[nodiscard]] int evaluate(Side to_move) const {
    return totals_.evaluation.score(to_move,
                                    threat_set_scores_[index_of(to_move)][threats_.forcing_threats(to_move)]);
  }

  // These three say what the side's stone would do on a free cell.
  [[nodiscard]] Shape shape(Point point, Side side, int direction) const {
    return cells_[point].shapes[direction].of(side);
  }
  [[nodiscard]] Threat threat(Point point, Side side) const { return value(point, side).threat; }
  [[nodiscard]] int move_priority(Point point, Side side) const {
    return value(point, side).attack + value(point, other(side)).defence;
  }

  // Whether the rules bar the side from this free cell.
  [[nodiscard]] bool is_forbidden(Side side, Point point) const {
    const FoulRisk risk = foul_risk(point, side);
    return risk != FoulRisk::none && (risk == FoulRisk::certain || referee_forbids(point));
  }
  [[nodiscard]] FoulRisk foul_risk(Point point, Side side) const { return value(point, side).foul_risk; }
  [[nodiscard]] bool can_foul(Side side) const { return search::can_foul(rules_, side); }

  // Appends the free cells on which a stone could change whether x may play on this one.
  void add_cells_deciding_foul(Point point, std::vector<Point>& cells) const;

  // Whether a stone from each side might leave this one with nothing but fouls, which would be a draw.
  [[nodiscard]] bool may_run_out_of_moves(Side side) const {
    // A stone of x's puts at risk only the cells in line with it.
    constexpr int most_cells_lost = 2 + 2 * direction_count * renju_k;
    return can_foul(side) && riskless_cells() <= most_cells_lost;
  }
  [[nodiscard]] bool has_only_fouls(Side side) const {
    return can_foul(side) && riskless_cells() == 0 && referee_forbids_all();
  }

  template <typename Visit>
  void for_each_free(Visit visit) const {
    for (Point point = 0; point < grid_.point_count(); ++point) {
      if (stones_[point] == Stone::none) visit(point);
    }
  }

 private:
  // On a free cell the codes spell the shapes. On an occupied one they are 0, and the shapes are stale.
  struct CellShapes {
    std::array<ShapePair, direction_count> shapes{};
    std::array<ShapeCode, 2> codes{};  // by side
  };
  // What is cheaper to restore from a copy than to take back.
  struct Totals {
    std::uint64_t key = 0;
    Evaluation evaluation;
    int free_cells = 0;
  };
  struct SavedCell {
    Point point = no_point;
    CellShapes before;
  };
  struct UndoRecord {
    Point point = no_point;
    std::size_t first_saved_cell = 0;
    Totals before;
  };

  [[nodiscard]] const CellValue& value(Point point, Side side) const {
    return value_of(cells_[point].codes[index_of(side)], side);
  }
  [[nodiscard]] const CellValue& value_of(ShapeCode code, Side side) const {
    return cell_values_[index_of(side)][code];
  }

  // A lower bound, for x under renju.
  [[nodiscard]] int riskless_cells() const {
    return free_cells() - threats_.count(Side::x, foul_threat) -
           threats_.count(Side::x, Threat::four_open_three);
  }
  [[nodiscard]] Stone stone_at(Cell cell) const;
  [[nodiscard]] bool referee_forbids(Point point) const;
  [[nodiscard]] bool referee_forbids_all() const;

  void set_rules(const Rules& rules);
  void clear();
  void add_stone(Point point, Side side);
  bool find_all_shapes(BudgetTracker* budget);
  void update_neighbours(Point point, int direction, LineSegment segment);
  void set_shapes(Point point, int direction, ShapePair shapes);
  void set_code(Point point, Side side, ShapeCode code);

  // These change only with the rules.
  Rules rules_{.size = 0};
  Grid grid_;
  ShapeCache shape_cache_;
  std::array<std::span<const CellValue>, 2> cell_values_;           // by side
  std::array<std::span<const std::int16_t>, 2> threat_set_scores_;  // by the side to move

  std::vector<Stone> stones_;  // by point
  PackedLines lines_;          // the same stones again
  std::vector<CellShapes> cells_;
  ThreatSets threats_;
  Totals totals_;

  std::vector<UndoRecord> history_;
  std::vector<SavedCell> saved_cells_;  // a move saves no cell twice, so they can be restored in any order
  std::int64_t nodes_searched_ = 0;
};

}  // namespace inarow::search
