#include "engine/search/board.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace inarow::search {
namespace {

constexpr int longest_cached_reach = 5;
constexpr int line_margin = 2 * longest_cached_reach;
constexpr std::uint8_t unknown_shapes = 0xff;
constexpr int points_per_poll = 1024;
constexpr std::array sides{Side::x, Side::o};

}  // namespace

void Board::lay_out(const Rules& rules) {
  rules_ = rules;
  stride_ = rules.size + 1;
  reach_ = rules.rule == Rule::exact ? rules.k : rules.k - 1;
  steps_ = {1, stride_, stride_ + 1, stride_ - 1};
  prospects_ = prospects();
  threat_worths_ = threat_worths();
  known_shapes_.assign(reach_ <= longest_cached_reach ? std::size_t{1} << (4 * reach_) : 0, unknown_shapes);
}

bool Board::set_up(const Rules& rules, std::span<const Cell> moves, Meter* meter) {
  if (rules != rules_) lay_out(rules);
  const int points = (rules.size + 2) * stride_ + 1;
  stones_.assign(points, Stone::wall);
  squares_.assign(points, {});
  sets_.assign(points / 64 + 1, {});
  lines_.assign((line_count * 2 * rules.size + 1) * (rules.size + line_margin) / 4 + 16, 0xff);
  changes_.clear();
  placements_.clear();
  totals_ = {.key = key_of(rules), .free_cells = rules.size * rules.size - static_cast<int>(moves.size())};

  for (int row = 0; row < rules.size; ++row) {
    for (int col = 0; col < rules.size; ++col) {
      const Point point = point_of({row, col});
      squares_[point] = {.row = static_cast<std::uint8_t>(row), .col = static_cast<std::uint8_t>(col)};
      stones_[point] = Stone::none;
      toggle_in_lines(point, Stone::wall);
    }
  }
  Side side = Side::x;
  for (const Cell cell : moves) {
    const Point point = point_of(cell);
    stones_[point] = stone_of(side);
    toggle_in_lines(point, stone_of(side));
    totals_.key ^= stone_key(point, side);
    side = other(side);
  }
  for (Point point = 1; point < points; ++point) {
    if (point % points_per_poll == 0 && meter != nullptr && meter->poll()) return false;
    if (stones_[point] != Stone::none) continue;
    for (int line = 0; line < line_count; ++line) {
      const std::uint64_t window = known_shapes_.empty() ? 0 : read_line(slot_of(point, line) - reach_);
      reshape(point, line, shapes_at(point, line, window));
    }
  }
  return true;
}

inline int Board::slot_of(Point point, int line) const {
  const auto [row, col] = cell_of(point);
  const std::array<int, line_count> which{row, col, row - col + rules_.size, row + col};
  return (line * 2 * rules_.size + which[line]) * (rules_.size + line_margin) + line_margin +
         (line == 0 ? col : row);
}

inline void Board::toggle_in_lines(Point point, Stone stone) {
  for (int line = 0; line < line_count; ++line) {
    const auto slot = static_cast<unsigned>(slot_of(point, line));
    lines_[slot / 4] ^= static_cast<unsigned>(stone) << (slot % 4 * 2);
  }
}

inline std::uint64_t Board::read_line(int first_slot) const {
  const auto slot = static_cast<unsigned>(first_slot);
  std::uint64_t bits = 0;
  std::memcpy(&bits, &lines_[slot / 4], sizeof bits);
  if constexpr (std::endian::native == std::endian::big) bits = __builtin_bswap64(bits);
  return bits >> (slot % 4 * 2);
}

std::uint8_t Board::scan_shapes(Point point, int line) const {
  const auto scan = [&](Side side) {
    return static_cast<unsigned>(shape_at(&stones_[point], steps_[line], side, rules_));
  };
  return scan(Side::x) | scan(Side::o) << 4U;
}

// `window` starts `reach_` cells before the point.
inline std::uint8_t Board::shapes_at(Point point, int line, std::uint64_t window) {
  if (known_shapes_.empty()) return scan_shapes(point, line);
  const std::uint64_t half = (std::uint64_t{1} << (2 * reach_)) - 1;
  std::uint8_t& shapes = known_shapes_[(window & half) | (window >> 2U & half << (2 * reach_))];
  if (shapes == unknown_shapes) shapes = scan_shapes(point, line);
  return shapes;
}

inline void Board::toggle_in_set(Point point, Side side, Threat threat) {
  const auto bit = static_cast<unsigned>(point);
  sets_[bit / 64][set_of(side, threat)] ^= std::uint64_t{1} << (bit % 64);
}

// The count and set for Threat::none are meaningless, which saves a branch here.
inline void Board::recode(Point point, Side side, ShapeCode code) {
  const Prospect before = prospect(point, side);
  const Prospect after = prospects_[code];
  squares_[point].codes[index(side)] = code;
  totals_.balance[index(side)] += after.moving - before.moving;
  totals_.balance[index(other(side))] -= after.waiting - before.waiting;
  --totals_.counts[set_of(side, before.threat)];
  ++totals_.counts[set_of(side, after.threat)];
  toggle_in_set(point, side, before.threat);
  toggle_in_set(point, side, after.threat);
}

inline void Board::reshape(Point point, int line, std::uint8_t shapes) {
  Square& square = squares_[point];
  const int before = square.shapes[line];
  square.shapes[line] = shapes;
  recode(point, Side::x, square.codes[0] + (shapes % 16 - before % 16) * shape_digit[line]);
  recode(point, Side::o, square.codes[1] + (shapes / 16 - before / 16) * shape_digit[line]);
}

void Board::place(Point point, Side side) {
  placements_.push_back({point, changes_.size(), totals_});
  changes_.push_back({point, squares_[point]});
  for (const Side either : sides) recode(point, either, 0);
  stones_[point] = stone_of(side);
  totals_.key ^= stone_key(point, side);
  --totals_.free_cells;

  const bool cached = !known_shapes_.empty();
  for (int line = 0; line < line_count; ++line) {
    const std::uint64_t around = cached ? read_line(slot_of(point, line) - 2 * reach_) |
                                              static_cast<std::uint64_t>(stone_of(side)) << (4 * reach_)
                                        : 0;
    for (const int sign : {-1, 1}) {
      Point near = point;
      for (int distance = 1; distance <= reach_; ++distance) {
        near += sign * steps_[line];
        if (stones_[near] == Stone::wall) break;
        if (stones_[near] != Stone::none) continue;
        const std::uint8_t shapes =
            shapes_at(near, line, cached ? around >> (2 * (reach_ + sign * distance)) : 0);
        if (shapes == squares_[near].shapes[line]) continue;
        changes_.push_back({near, squares_[near]});
        reshape(near, line, shapes);
      }
    }
  }
  toggle_in_lines(point, stone_of(side));
}

void Board::undo() {
  const Placement& placement = placements_.back();
  for (const auto& [point, before] : std::span(changes_).subspan(placement.changes)) {
    for (const Side side : sides) {
      toggle_in_set(point, side, threat(point, side));
      toggle_in_set(point, side, prospects_[before.codes[index(side)]].threat);
    }
    squares_[point] = before;
  }
  changes_.resize(placement.changes);
  toggle_in_lines(placement.point, stones_[placement.point]);
  stones_[placement.point] = Stone::none;
  totals_ = placement.before;
  placements_.pop_back();
}

int Board::line_between(Point from, Point to) const {
  const int rows = squares_[to].row - squares_[from].row;
  const int cols = squares_[to].col - squares_[from].col;
  if (std::max(std::abs(rows), std::abs(cols)) >= rules_.k) return -1;
  if (rows == 0) return 0;
  if (cols == 0) return 1;
  if (rows == cols) return 2;
  return rows == -cols ? 3 : -1;
}

Point Board::first(Side side, Threat threat) const {
  const int set = set_of(side, threat);
  int word = 0;
  while (sets_[word][set] == 0) ++word;
  return word * 64 + std::countr_zero(sets_[word][set]);
}

unsigned Board::threats_on_offer(Side to_move) const {
  unsigned bits = 0;
  for (int kind = 0; kind < forcing_count; ++kind) {
    const auto threat = static_cast<Threat>(static_cast<int>(Threat::three) + kind);
    bits |= static_cast<unsigned>(has(to_move, threat)) << kind;
    bits |= static_cast<unsigned>(has(other(to_move), threat)) << (forcing_count + kind);
  }
  return bits;
}

int Board::evaluate(Side to_move) const {
  return (totals_.balance[index(to_move)] + threat_worths_[threats_on_offer(to_move)]) / weights::fineness;
}

}  // namespace inarow::search
