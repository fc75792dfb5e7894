// Writes JSON straight into a string, with no tree in between.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/ids.hpp"
#include "protocol/terms.hpp"

namespace inarow {

// Strings must be valid UTF-8, keys must need no escaping, and numbers must be finite.
// Any other type is written by a `write_json(JsonWriter&, const T&)` beside it.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : out_(out) {}

  // `write_members` calls `field`.
  template <class WriteMembers>
  void object(WriteMembers write_members) {
    out_ += '{';
    first_ = true;
    write_members();
    first_ = false;
    out_ += '}';
  }

  void key(std::string_view name) {
    if (!first_) out_ += ',';
    first_ = false;
    out_ += '"';
    out_ += name;
    out_ += '"';
    out_ += ':';
  }

  template <class Value>
  void field(std::string_view name, const Value& content) {
    key(name);
    value(content);
  }

  template <class Value>
  void field_if_set(std::string_view name, const std::optional<Value>& content) {
    if (content) field(name, *content);
  }

  template <class Value>
  void value(const Value& content) {
    if constexpr (std::same_as<Value, bool>) {
      out_ += content ? std::string_view("true") : std::string_view("false");
    } else if constexpr (std::integral<Value> || std::floating_point<Value>) {
      std::array<char, 32> digits{};
      const char* end = std::to_chars(digits.begin(), digits.end(), content).ptr;
      out_.append(digits.data(), end - digits.data());
    } else if constexpr (std::convertible_to<Value, std::string_view>) {
      string(content);
    } else if constexpr (std::is_enum_v<Value>) {
      string(name_of(content));
    } else {
      write_json(*this, content);
    }
  }

  template <class Value>
  void value(const std::optional<Value>& content) {
    if (content) {
      value(*content);
    } else {
      out_ += "null";
    }
  }

  template <class Value>
  void value(const std::vector<Value>& items) {
    out_ += '[';
    for (const Value& item : items) {
      if (&item != items.data()) out_ += ',';
      value(item);
    }
    out_ += ']';
  }

  template <class Value>
  void value(const BySide<Value>& pair) {
    object([&] {
      field("x", pair.x);
      field("o", pair.o);
    });
  }

  template <class Number>
  void value(const Id<Number>& id) {
    out_ += '"';
    append_id(out_, id);
    out_ += '"';
  }

  void value(Cell cell) {
    out_ += '[';
    value(cell.row);
    out_ += ',';
    value(cell.col);
    out_ += ']';
  }

 private:
  void string(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    out_ += '"';
    for (const char c : text) {
      const auto byte = static_cast<unsigned char>(c);
      if (byte < ' ') {
        out_.append("\\u00").append(1, hex[byte / 16]).append(1, hex[byte % 16]);
        continue;
      }
      if (c == '"' || c == '\\') out_ += '\\';
      out_ += c;
    }
    out_ += '"';
  }

  std::string& out_;
  bool first_ = true;
};

template <class Value>
std::string to_json(const Value& value) {
  std::string text;
  JsonWriter(text).value(value);
  return text;
}

}  // namespace inarow
