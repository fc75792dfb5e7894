// A client's JSON as a small tree of bounded depth.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/refusal.hpp"

namespace inarow {

struct JsonValue {
  enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  double number = 0;  // 0 or 1 for a boolean
  std::string key;    // inside an object
  std::string text;
  std::vector<JsonValue> items;

  // The last member of that name, unless it is null.
  [[nodiscard]] const JsonValue* member(std::string_view name) const {
    for (auto item = items.rbegin(); item != items.rend(); ++item) {
      if (item->key == name) return item->kind == Kind::null ? nullptr : &*item;
    }
    return nullptr;
  }

  // A whole number's value, held to ±10^9 so that it is out of every range rather than wrapped.
  [[nodiscard]] std::optional<int> whole() const;
};

// Reads one JSON object. After a refusal, `root` holds the members read so far.
Refused parse_json_object(std::string_view text, JsonValue& root);

}  // namespace inarow
