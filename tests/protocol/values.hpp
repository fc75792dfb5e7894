// Fills and lists a struct's values member by member. It finds the members through Boost.PFR, never through
// their field lists, so a member that a list leaves out is noticed.
#pragma once

#include <fmt/core.h>

#include <boost/pfr/core.hpp>
#include <map>
#include <string>
#include <variant>

#include "protocol/ids.hpp"
#include "protocol/terms.hpp"

namespace inarow::test {

template <class Value>
concept Optional = requires(Value value) { value.has_value(); };

template <class Value>
concept List = std::same_as<Value, std::vector<typename Value::value_type>>;

template <class Value>
concept AnId = requires(Value value) { value.secret; };

// Gives every member a value other than its default; no two numbers, strings or ids are alike.
class Filler {
 public:
  template <class Value>
  void fill(Value& value) {
    if constexpr (std::same_as<Value, bool>) {
      value = !value;
    } else if constexpr (std::integral<Value>) {
      value = ++count_;
    } else if constexpr (std::floating_point<Value>) {
      value = ++count_ + 0.5;
    } else if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>((static_cast<std::size_t>(value) + 1) % words_of(value).size());
    } else if constexpr (std::same_as<Value, std::string>) {
      value = fmt::format("\"é\\\n{}", ++count_);
    } else if constexpr (AnId<Value>) {
      value = *parse_id_as<Value>(fmt::format("abcdefghjk{}", ++count_));
    } else if constexpr (std::same_as<Value, TimeControl>) {
      value = {++count_, ++count_, false};  // its other shape has no increment
    } else if constexpr (std::same_as<Value, Rules>) {
      boost::pfr::for_each_field(value, [this](auto& member) { this->fill(member); });
      value = value.on_board(value.size, value.size - 1);
    } else if constexpr (Optional<Value>) {
      fill(value.emplace());
    } else if constexpr (List<Value>) {
      value.resize(2);
      for (auto& item : value) fill(item);
    } else {
      boost::pfr::for_each_field(value, [this](auto& member) { this->fill(member); });
    }
  }

 private:
  int count_ = 100;
};

// Each innermost value as text, by its path of member indexes, such as ".1.0".
using Values = std::map<std::string, std::string>;

template <class Value>
void list_values(const Value& value, const std::string& path, Values& values) {
  if constexpr (std::is_arithmetic_v<Value> || std::same_as<Value, std::string>) {
    values[path] = fmt::format("{}", value);
  } else if constexpr (std::is_enum_v<Value>) {
    values[path] = std::to_string(static_cast<std::int64_t>(value));
  } else if constexpr (AnId<Value>) {
    values[path] = to_string(value);
  } else if constexpr (Optional<Value>) {
    values[path + "?"] = value ? "set" : "unset";
    if (value) list_values(*value, path, values);
  } else if constexpr (List<Value>) {
    values[path + "#"] = std::to_string(value.size());
    for (int index = 0; const auto& item : value)
      list_values(item, fmt::format("{}[{}]", path, index++), values);
  } else if constexpr (requires { value.valueless_by_exception(); }) {
    std::visit([&](const auto& held) { list_values(held, path, values); }, value);
    values[path + "|"] += std::to_string(value.index()) + " ";
  } else {
    int index = 0;
    boost::pfr::for_each_field(
        value, [&](const auto& member) { list_values(member, fmt::format("{}.{}", path, index++), values); });
  }
}

template <class Value>
Values values_in(const Value& value) {
  Values values;
  list_values(value, "", values);
  return values;
}

}  // namespace inarow::test
