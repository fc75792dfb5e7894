// The words of the game: sides, cells, rules and outcomes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace inarow {

inline constexpr int max_board_size = 10'000'000;

// x moves first.
enum class Side : std::uint8_t { x, o };

constexpr Side other(Side side) { return side == Side::x ? Side::o : Side::x; }

// The side to move after `ply` moves.
constexpr Side side_after(int ply) { return ply % 2 == 0 ? Side::x : Side::o; }

// Rows and columns count from 0.
struct Cell {
  int row = 0;
  int col = 0;

  friend bool operator==(Cell, Cell) = default;
};

// One step along a row, a column and the two diagonals.
inline constexpr std::array<Cell, 4> directions{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};

// Under `freestyle` a run of k or more wins; under `exact` a longer run wins nothing. `renju` is exact for x,
// who also has the fouls of renju.hpp, and freestyle for o.
enum class Rule : std::uint8_t { freestyle, exact, renju };

inline constexpr int renju_k = 5;

// It settles who plays which side, as in swap2.hpp, and changes no verdict on a list of moves.
enum class OpeningRule : std::uint8_t { swap2 };

struct Rules {
  int size = 3;  // the longer side
  int k = 3;
  Rule rule = Rule::freestyle;
  // A mark falls to the free cell of its column that has the highest row number.
  bool gravity = false;
  std::optional<OpeningRule> opening_rule = std::nullopt;
  // Set by `on_board`. It is kept as a difference, so that `size` alone gives a square.
  int cols_minus_rows = 0;

  [[nodiscard]] constexpr int rows() const { return cols_minus_rows > 0 ? size - cols_minus_rows : size; }
  [[nodiscard]] constexpr int cols() const { return cols_minus_rows < 0 ? size + cols_minus_rows : size; }
  [[nodiscard]] constexpr std::int64_t cell_count() const { return std::int64_t{rows()} * cols(); }
  [[nodiscard]] constexpr bool is_square() const { return cols_minus_rows == 0; }

  // The same rules on another board, such as `Rules{.k = 4, .gravity = true}.on_board(6, 7)`.
  [[nodiscard]] constexpr Rules on_board(int row_count, int col_count) const {
    Rules changed = *this;
    changed.size = row_count > col_count ? row_count : col_count;
    changed.cols_minus_rows = col_count - row_count;
    return changed;
  }

  [[nodiscard]] constexpr bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows() && cell.col >= 0 && cell.col < cols();
  }
  [[nodiscard]] constexpr bool wins(int run, Side side) const {
    const bool longer_wins = rule == Rule::freestyle || (rule == Rule::renju && side == Side::o);
    return longer_wins ? run >= k : run == k;
  }
  // Whether the run wins for either side alike.
  [[nodiscard]] constexpr bool wins(int run) const { return wins(run, Side::x); }

  // A different number for each cell on the board: from 0, row by row.
  [[nodiscard]] constexpr std::int64_t index(Cell cell) const {
    return std::int64_t{cell.row} * cols() + cell.col;
  }

  // Throws std::out_of_range unless each side is from 1 to max_board_size and 1 <= k <= size. Renju also
  // needs k = 5 and a square board, and neither it nor swap2 goes with gravity.
  void validate() const;

  friend bool operator==(const Rules&, const Rules&) = default;
};

// For maps keyed by `Rules::index`. Unmixed, a column's indexes all meet in one bucket on some boards.
struct IndexHash {
  std::size_t operator()(std::int64_t index) const noexcept {
    const std::uint64_t product = static_cast<std::uint64_t>(index) * 0x9e3779b97f4a7c15U;
    return product ^ (product >> 32U);
  }
};

enum class Outcome : std::uint8_t { pending, x, o, draw };

constexpr Outcome win_for(Side side) { return side == Side::x ? Outcome::x : Outcome::o; }

std::string_view name_of(Side side);
std::string_view name_of(Rule rule);
std::string_view name_of(OpeningRule rule);
std::optional<Rule> rule_named(std::string_view name);

}  // namespace inarow
