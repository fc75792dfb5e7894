#include "protocol/given_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace inarow {
namespace {

template <class Value>
std::optional<Value> first_of(std::optional<Value> first, std::optional<Value> second) {
  return first ? first : second;
}

std::optional<RulesError> range_error(std::string_view field, std::optional<int> value, SideLimits limits) {
  if (!value || (*value >= limits.min && *value <= limits.max)) return std::nullopt;
  return RulesError{field, fmt::format("be a whole number from {} to {}", limits.min, limits.max)};
}

std::optional<RulesError> board_error(const GivenRules& given, SideLimits limits) {
  if (auto error = range_error("size", given.size, limits)) return error;
  if (auto error = range_error("rows", given.rows, limits)) return error;
  if (auto error = range_error("cols", given.cols, limits)) return error;
  if (given.rows && !given.cols) return RulesError{"cols", "be given together with the rows"};
  if (given.cols && !given.rows) return RulesError{"rows", "be given together with the columns"};
  if (given.size && given.size != given.rules().size) {
    return RulesError{"size", "be left out beside rows and columns, or be the longer of them"};
  }
  return std::nullopt;
}

}  // namespace

GivenRules GivenRules::over(const GivenRules& fallback) const {
  GivenRules merged{size,
                    rows,
                    cols,
                    first_of(k, fallback.k),
                    first_of(rule, fallback.rule),
                    first_of(gravity, fallback.gravity),
                    first_of(opening_rule, fallback.opening_rule)};
  if (size) return merged;
  // The fallback's size is the board, unless one side is given: then it is the other side.
  const auto other_side = rows || cols ? fallback.size : std::nullopt;
  merged.rows = first_of(rows, first_of(fallback.rows, other_side));
  merged.cols = first_of(cols, first_of(fallback.cols, other_side));
  if (!rows && !cols) merged.size = fallback.size;
  return merged;
}

std::optional<RulesError> GivenRules::error(SideLimits limits) const {
  if (auto error = board_error(*this, limits)) return error;
  const Rules full = rules();
  if (auto error = range_error("k", k, {limits.min, full.size})) return error;
  if (full.rule == Rule::renju && (full.k != renju_k || !full.is_square() || full.gravity)) {
    return RulesError{"rule", "not be renju unless five in a row wins, on a square board without gravity"};
  }
  if (full.opening_rule && full.gravity) return RulesError{"opening_rule", "be left out under gravity"};
  return std::nullopt;
}

Rules GivenRules::rules() const {
  const int side = size.value_or(Rules{}.size);
  const int row_count = rows.value_or(side);
  const int col_count = cols.value_or(side);
  return Rules{.k = k.value_or(std::min(row_count, col_count)),
               .rule = rule.value_or(Rule::freestyle),
               .gravity = gravity.value_or(false),
               .opening_rule = opening_rule}
      .on_board(row_count, col_count);
}

GivenRules rules_of(Preset preset) {
  const GivenRules gomoku{.size = 15, .k = 5, .rule = Rule::freestyle, .gravity = false};
  switch (preset) {
    case Preset::tic_tac_toe: return GivenRules{.size = 3, .k = 3}.over(gomoku);
    case Preset::connect4: return GivenRules{.rows = 6, .cols = 7, .k = 4, .gravity = true}.over(gomoku);
    case Preset::swap2:
      return GivenRules{.rule = Rule::exact, .opening_rule = OpeningRule::swap2}.over(gomoku);
    case Preset::renju: return GivenRules{.rule = Rule::renju}.over(gomoku);
    case Preset::gomoku: break;
  }
  return gomoku;
}

}  // namespace inarow
