// Fills and prints every field of a struct without naming any, so that a test also covers fields added later.
#pragma once

#include <fmt/core.h>

#include <boost/pfr/core.hpp>
#include <random>
#include <string>
#include <variant>

#include "protocol/terms.hpp"

namespace inarow::testing {

// Integers come in every width up to 51 bits, and an optional or a list is sometimes empty.
template <class Value>
void fill_every_field(Value& value, std::mt19937_64& random) {
  if constexpr (std::is_same_v<Value, bool> || std::is_same_v<Value, Side>) {
    value = static_cast<Value>(random() % 2);
  } else if constexpr (std::is_same_v<Value, Rules>) {
    boost::pfr::for_each_field(value, [&](auto& field) { fill_every_field(field, random); });
    value = value.on_board(static_cast<int>(1 + random() % 100), static_cast<int>(1 + random() % 100));
  } else if constexpr (Worded<Value>) {
    value = static_cast<Value>(random() % words_of(Value{}).size());
  } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
    const auto bits = static_cast<std::int64_t>(random());
    value = static_cast<Value>(bits >> (13 + random() % 50));
  } else if constexpr (std::is_floating_point_v<Value>) {
    value = std::uniform_real_distribution<Value>(0, 3000)(random);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    value = fmt::format("Zoë {}", random());
  } else if constexpr (requires { value.has_value(); }) {
    if (random() % 4 != 0) fill_every_field(value.emplace(), random);
  } else if constexpr (requires { value.resize(0); }) {
    value.resize(random() % 4);
    for (auto& item : value) fill_every_field(item, random);
  } else {
    boost::pfr::for_each_field(value, [&](auto& field) { fill_every_field(field, random); });
  }
}

// One event of each kind, in the variant's order.
template <class... Event>
void add_one_of_each(std::vector<std::variant<Event...>>& log, std::mt19937_64& random) {
  (fill_every_field(std::get<Event>(log.emplace_back(Event{})), random), ...);
}

// Two values give the same text only if all their fields are equal.
template <class Value>
std::string every_field(const Value& value) {
  std::string text;
  const auto add = [&](const auto& part) { text += " " + every_field(part); };
  if constexpr (std::is_enum_v<Value>) {
    return std::to_string(static_cast<std::int64_t>(value));
  } else if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>) {
    return fmt::format("{}", value);
  } else if constexpr (requires { value.has_value(); }) {
    if (value) add(*value);
  } else if constexpr (requires { value.index(); }) {
    add(value.index());
    std::visit(add, value);
  } else if constexpr (requires { value.size(); }) {
    for (const auto& item : value) add(item);
  } else {
    boost::pfr::for_each_field(value, add);
  }
  return "{" + text + " }";
}

}  // namespace inarow::testing
