// The words of the game: sides, cells, rules and outcomes.
#pragma once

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

// Under `freestyle` a run of k or more wins; under `exact` a longer run wins nothing.
enum class Rule : std::uint8_t { freestyle, exact };

struct Rules {
  int size = 3;
  int k = 3;
  Rule rule = Rule::freestyle;

  [[nodiscard]] constexpr bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < size && cell.col >= 0 && cell.col < size;
  }
  [[nodiscard]] constexpr bool wins(int run) const { return rule == Rule::exact ? run == k : run >= k; }

  // A different number for each cell on the board.
  [[nodiscard]] constexpr std::int64_t index(Cell cell) const {
    return std::int64_t{cell.row} * size + cell.col;
  }

  // Throws std::out_of_range unless 1 <= k <= size <= max_board_size.
  void validate() const;

  friend bool operator==(const Rules&, const Rules&) = default;
};

enum class Outcome : std::uint8_t { pending, x, o, draw };

constexpr Outcome win_for(Side side) { return side == Side::x ? Outcome::x : Outcome::o; }

std::string_view name_of(Side side);
std::string_view name_of(Rule rule);
std::optional<Rule> rule_named(std::string_view name);

}  // namespace inarow
