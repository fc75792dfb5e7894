#include <inarow/engine/rules.hpp>

#include <stdexcept>

namespace inarow {

void Rules::validate() const {
  if (size < 1 || size > max_board_size) throw std::out_of_range("the size must be from 1 to 10,000,000");
  if (k < 1 || k > size) throw std::out_of_range("k must be from 1 to the size");
}

std::string_view name_of(Side side) { return side == Side::x ? "x" : "o"; }

std::string_view name_of(Rule rule) { return rule == Rule::exact ? "exact" : "freestyle"; }

std::optional<Rule> rule_named(std::string_view name) {
  for (const Rule rule : {Rule::freestyle, Rule::exact}) {
    if (name == name_of(rule)) return rule;
  }
  return std::nullopt;
}

}  // namespace inarow
