// Typed reading of a JSON object's fields, remembering the first one that is wrong.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "protocol/json/json_value.hpp"

namespace inarow {

// Every getter returns nothing for a field that is absent, null or wrong.
class CheckedFields {
 public:
  explicit CheckedFields(const JsonValue& object) : object_(object) {}

  Refused refusal;

  // `must` completes the sentence "`name` must ...".
  void refuse(std::string_view name, std::string_view must);

  void require(std::string_view name);
  void allow_only(std::span<const std::string_view> names);

  const JsonValue* of_kind(std::string_view name, JsonValue::Kind kind, std::string_view must);
  std::optional<std::string> text(std::string_view name);
  std::optional<bool> flag(std::string_view name);
  std::optional<int> whole(std::string_view name);
  std::optional<int> whole(std::string_view name, int min, int max);

  // The index of the field's value among `choices`.
  std::optional<std::size_t> choice(std::string_view name, std::span<const std::string_view> choices);

  template <Worded Enum>
  std::optional<Enum> word(std::string_view name) {
    const auto index = choice(name, words_of(Enum{}));
    return index ? std::optional(static_cast<Enum>(*index)) : std::nullopt;
  }

 private:
  const JsonValue& object_;
};

// The message without the one thing of the client's own that it can quote: the name of an unknown field.
std::string message_for_others(const Refusal& refusal);

}  // namespace inarow
