// Values as a statement's parameters, which is the only way that any reaches PostgreSQL.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace inarow::postgres {

struct Bytes {
  std::string_view bytes;
};

inline std::optional<Bytes> bytes_or_null(const std::optional<std::string>& bytes) {
  return bytes ? std::optional(Bytes{*bytes}) : std::nullopt;
}

// An integer, a bool, or the number of a game, player or tournament.
template <class Value>
concept Whole = std::is_integral_v<Value> || (std::is_enum_v<Value> && sizeof(Value) == sizeof(std::int64_t));

// A jsonb array of objects, which carries any number of rows in one parameter.
class JsonRows {
 public:
  void begin_row();

  // Names are the program's own. A field that is not set is NULL.
  JsonRows& set(std::string_view name, Whole auto value) {
    return set_integer(name, static_cast<std::int64_t>(value));
  }
  JsonRows& set(std::string_view name, double value);
  JsonRows& set(std::string_view name, Bytes value);
  // PostgreSQL refuses NUL and broken UTF-8, and a batch that it refuses would stop the server for good. No
  // name should hold either, and U+FFFD stands for any that does.
  JsonRows& set(std::string_view name, std::string_view text);
  template <class Value>
  JsonRows& set(std::string_view name, const std::optional<Value>& value) {
    return value ? set(name, *value) : *this;
  }

  [[nodiscard]] bool empty() const { return json_.empty(); }
  [[nodiscard]] std::size_t bytes() const { return json_.size(); }
  [[nodiscard]] std::string text() const { return empty() ? "[]" : json_ + "}]"; }

 private:
  JsonRows& set_integer(std::string_view name, std::int64_t value);
  void begin_field(std::string_view name);

  std::string json_;  // without its last two brackets
};

struct Parameter {
  explicit Parameter(Whole auto number) : value(std::to_string(static_cast<std::int64_t>(number))) {}
  // For the program's own words.
  explicit Parameter(std::string word) : value(std::move(word)) {}
  explicit Parameter(Bytes bytes) : value(bytes.bytes), is_binary(true) {}
  explicit Parameter(const JsonRows& rows) : value(rows.text()) {}

  template <Whole Number>
  explicit Parameter(const std::vector<Number>& numbers) : value("{") {
    for (const Number number : numbers) {
      if (value->size() > 1) *value += ',';
      *value += std::to_string(static_cast<std::int64_t>(number));
    }
    *value += '}';
  }

  template <class Value>
  explicit Parameter(const std::optional<Value>& maybe) {
    if (maybe) *this = Parameter(*maybe);
  }

  std::optional<std::string> value;
  bool is_binary = false;
};

}  // namespace inarow::postgres
