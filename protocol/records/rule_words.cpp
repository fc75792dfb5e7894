#include "protocol/records/rule_words.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/records/fields.hpp"

namespace inarow::records {

std::string rule_words(const Rules& rules) {
  std::string words(name_of(rules.rule));
  if (rules.k != gomoku_k) words += fmt::format(" k={}", rules.k);
  if (rules.gravity) words += " gravity";
  if (rules.opening_rule) words += fmt::format(" {}", name_of(*rules.opening_rule));
  return words;
}

void read_rule_words(std::string_view text, GivenRules& rules) {
  for (const std::string_view word : split_at_any(text, " \t\n,;/()")) {
    const std::string letters = keyword(word);
    if (const auto rule = rule_named(letters)) rules.rule = rule;
    if (word.starts_with("k=")) rules.k = whole_number(word.substr(2)).value_or(0);
    if (letters == "gravity") rules.gravity = true;
    if (letters == "swap" && word.ends_with('2')) rules.opening_rule = OpeningRule::swap2;
  }
}

int gomocup_number(Rule rule) {
  switch (rule) {
    case Rule::exact: return 1;
    case Rule::renju: return 4;
    case Rule::freestyle: break;
  }
  return 0;
}

int usual_k(const GivenRules& given, const GivenRules& stated) {
  return std::min(gomoku_k, given.over(stated).rules().size);
}

}  // namespace inarow::records
