#include <inarow/engine/rules.hpp>

#include <stdexcept>

namespace inarow {

void Rules::validate() const {
  if (size < 1 || size > max_board_size || rows() < 1 || cols() < 1) {
    throw std::out_of_range("the size must be from 1 to 10,000,000");
  }
  if (k < 1 || k > size) throw std::out_of_range("k must be from 1 to the size");
  if (rule == Rule::renju && (k != renju_k || !is_square() || gravity)) {
    throw std::out_of_range("renju needs k = 5, a square board and no gravity");
  }
  if (opening_rule && gravity) throw std::out_of_range("swap2 is played without gravity");
}

std::string_view name_of(Side side) { return side == Side::x ? "x" : "o"; }

std::string_view name_of(Rule rule) {
  switch (rule) {
    case Rule::exact: return "exact";
    case Rule::renju: return "renju";
    case Rule::freestyle: break;
  }
  return "freestyle";
}

std::string_view name_of(OpeningRule /*rule*/) { return "swap2"; }

std::optional<Rule> rule_named(std::string_view name) {
  for (const Rule rule : {Rule::freestyle, Rule::exact, Rule::renju}) {
    if (name == name_of(rule)) return rule;
  }
  return std::nullopt;
}

}  // namespace inarow
